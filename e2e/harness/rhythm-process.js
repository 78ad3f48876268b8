// A process in which one admin plays /minigame rhythm: node rhythm-process.js PORT NAME. It prints {echo, freezes},
// where `echo` is how long the server took to answer, in milliseconds.
const { join } = require('./player')
const { playRhythm } = require('./rhythm')

async function play (port, name) {
  const player = await join({ after () {} }, Number(port), name, '1.21.11')
  const asked = performance.now()
  await player.bot.tabComplete('/hel', false, false, 30000)
  const echo = performance.now() - asked
  player.bot.chat('/minigame rhythm')
  await playRhythm(player)
  await player.hears(/Rhythm Challenge: \d+/)
  process.stdout.write(JSON.stringify({ echo, freezes: player.freezes }), () => process.exit())
}

play(...process.argv.slice(2))
