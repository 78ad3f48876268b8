const assert = require('node:assert/strict')
const fs = require('node:fs')
const path = require('node:path')
const { test } = require('node:test')
const { setTimeout: sleep } = require('node:timers/promises')
const { join, prepare } = require('./harness/player')
const { mockRcon } = require('./harness/rcon')
const { serve } = require('./harness/server')
const { until } = require('./harness/until')

const VERSION = '1.21.11'
// Each beats all those after them. Hal registers, and never comes.
const NAMES = ['Ada', 'Bo', 'Cy', 'Di', 'Ed', 'Flo', 'Gus', 'Hal']

// One round of timing, in which any press after the beam starts to rise is perfect.
const config = port => `
rewards.rcon: {address: "127.0.0.1:${port}", password-file: rcon.secret}
progress.medals: false
halls.main.minigames.timing: {rounds: 1, perfect-window: {start: 0, end: 10}}
tournaments:
  open:
    format: double
    game: timing
    registration: 5s
    no-show: 4s
    come-back: 2s
    points: [100, 60, 30]
    rewards: [{places: [1, 2, 3], commands: ["prize {player} {place} {points}"]}]
`

// Presses in every game against someone weaker, until the connection ends.
async function play (player) {
  for (let looks = 0; !player.ending;) {
    const opponent = player.chat.findLast(line => / against /.test(line))?.match(/against (\w+)/)[1]
    const isStronger = NAMES.indexOf(player.name) < NAMES.indexOf(opponent ?? player.opponent)
    looks = isStronger && player.sign(/^10$/) && !player.sign(/^Wait for it/) ? looks + 1 : 0
    if (looks > 1) player.bot.swingArm() // One look may catch the board half drawn.
    await sleep(150)
  }
}

test('a scheduled double elimination outlasts a no-show, a dropped connection and SIGKILL', async t => {
  const rcon = await mockRcon(t, 'secret')
  prepare(VERSION)
  const server = await serve(t, config(rcon.port), { 'rcon.secret': 'secret' })
  const players = {}
  const come = async name => { play(players[name] = await join(t, server.port, name, VERSION)) }
  const type = line => server.child.stdin.write(line + '\n')
  const results = async (player = players.Ada) => {
    const from = player.unread = player.chat.length
    player.bot.chat('/tournament bracket open')
    await player.hears(/^ #14 /)
    return player.chat.slice(from).filter(line => /^ #\d+ \w+ beat /.test(line))
  }
  await Promise.all(NAMES.map(come))

  const [day, time] = new Date(Date.now() + 3000).toISOString().split(/[T.]/)
  const schedule = `schedules: {final: {when: "${day} at ${time}", tournament: open}}\n`
  fs.appendFileSync(path.join(server.folder, 'halls.yml'), schedule)
  type('hall reload')
  await Promise.all(Object.values(players).map(async player => {
    await player.hears(/Tournament! Open/)
    player.bot.chat('/tournament join open')
    await player.hears(/You are in Open/)
  }))
  players.Hal.bot.end()
  delete players.Hal
  await players.Ada.hears(/Open has begun, with 8 players/)

  // A connection drops in the first match that both players have come to, and returns to that match.
  const dropped = await until(() => [players.Bo, players.Cy].find(p => p.sign(/Stop the rising beam/)), () => 'a game')
  dropped.bot._client.socket.destroy()
  await dropped.leaves()
  await come(dropped.name)
  players[dropped.name].opponent = dropped.chat.findLast(line => / against /.test(line)).match(/against (\w+)/)[1]

  // The server dies once the whole first round is decided, and a later match is on.
  await Promise.all(Object.values(players).map(player => player.hears(/^#[1-4] \w+ beat /)))
  await players.Ada.until(() => players.Ada.sign(/Stop the rising beam/), 'the second game')
  const before = await results()
  assert.ok(before.some(line => / beat Hal by forfeit/.test(line)), before.join('\n'))
  server.child.kill('SIGKILL')
  await server.exited

  await server.start()
  await Promise.all(Object.keys(players).map(come))
  await players.Ada.hears(/^#11 Ada beat /)
  const [, third] = await players.Ada.hears(/Open is over!.*1\. Ada\s+2\. Bo\s+3\. (\w+)/s)
  const [, balance] = await players.Ada.hears(/You earned 100 .* have (\d+)/)
  assert.equal(balance, '100')
  const after = await results()
  assert.deepEqual(before.filter(line => !after.includes(line)), [])
  assert.equal(after.length, 14)
  assert.deepEqual(after.filter(line => /forfeit/.test(line) && !/Hal/.test(line)), [])
  await until(() => rcon.commands.length >= 3, () => 'the prizes')

  // Another start pays nothing more.
  await server.stop()
  await server.start()
  await come('Ada')
  players.Ada.bot.chat('/points')
  await players.Ada.hears(/You have 100 /)
  await sleep(1500)
  await server.stop()
  assert.deepEqual(rcon.commands, ['prize Ada 1 100', 'prize Bo 2 60', `prize ${third} 3 30`])
})
