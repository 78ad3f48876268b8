// Photographs a game's arena, in free play or in a contest. Where the game has a player file, that plays it.
const path = require('node:path')
const { setTimeout: sleep } = require('node:timers/promises')
const { ArenaPlayer } = require('../arenas/arena-player')
const strategies = require('../arenas/strategies')
const { watch, screenshot } = require('.')

const SIZE = { width: 960, height: 540 }

const contestConfig = game => `
halls:
  main:
    rounds: 1
    bots: {difficulty: expert}
    phases: {registration: 1s, introduction: 0ms, presentation: 0ms, move-selection: 250ms, turn: 0ms}
    minigames: {selection-mode: random, pool: [${game}]}
`

// Resolves to a player whose `shoot(name, view)` saves FOLDER/GAME-NAME.png. Chat is left out, since it hides so much.
async function join (owner, server, name, folder, game) {
  const player = new ArenaPlayer(owner, server.port, name, '1.21.1')
  watch(player.bot)
  player.shoot = (what, view) => {
    screenshot(player.bot, path.join(folder, `${game}-${what}.png`), { ...SIZE, chat: false, ...view })
  }
  return player.arrives()
}

const sleepUntil = at => sleep(Math.max(0, at - performance.now()))

// Calls `shoot` with a name for each moment, which is a number of seconds after GO, or 'end'.
async function atMoments (player, game, moments, shoot) {
  const playing = player.play(strategies[game] ?? (() => {}))
  playing.catch(error => player.ending || console.error(`the player of ${game} failed: ${error.stack}`))
  await player.until(() => player.goAt, 'GO')
  for (const moment of moments) {
    if (moment === 'end') await playing.then(() => sleep(500))
    else await sleepUntil(player.goAt + 1000 * moment)
    shoot(moment === 'end' ? moment : `${moment}s`)
  }
}

async function freePlay (owner, server, { folder, game, moments, demoMoments }) {
  const [ada, sam] = await Promise.all([`p_${game}`, `s_${game}`].map(name => join(owner, server, name, folder, game)))
  ada.bot.chat(`/play ${game}`)
  await ada.until(() => ada.screen().bossBar, `the arena of ${game}`)
  const opened = performance.now()
  sam.bot.chat(`/watch ${ada.name}`)
  for (const moment of demoMoments) {
    sleepUntil(opened + 1000 * moment).then(() => ada.shoot(`demo-${moment}s`))
  }
  await atMoments(ada, game, moments, moment => {
    ada.shoot(`eyes-${moment}`)
    sam.shoot(`stalls-${moment}`)
  })
  ada.bot.quit()
  sam.bot.quit()
}

// The server must have the game's contestConfig. One person enters with three bots, and another watches.
async function contest (owner, server, { folder, game, moments }) {
  const [ada, sam] = await Promise.all(['Ada', 'Sam'].map(name => join(owner, server, name, folder, game)))
  ada.bot.chat('/contest join')
  await ada.hears(/You entered/)
  sam.bot.chat('/contest spectate Ada')
  await atMoments(ada, game, moments, moment => {
    sam.shoot(`contest-stalls-${moment}`)
    const { yaw, pitch } = sam.entities.eye(performance.now())
    sam.shoot(`contest-row-${moment}`, { camera: { yaw: yaw - 55, pitch: pitch * 0.7 } })
    const caption = sam.labels().find(({ words }) => words.includes('(bot)'))
    const rival = caption && sam.bodyUnder(caption)
    if (rival) sam.shoot(`contest-bot-eyes-${moment}`, { eyesOf: rival.entity })
  })
  ada.bot.quit()
  sam.bot.quit()
}

// The README's picture, FOLDER/arena.png: a contestant of fishing seen from the pond, with friends in the stalls and
// rivals along the row. The server must have that game's contestConfig.
async function cover (owner, server, folder) {
  const names = ['Ada', 'Sam', 'Robin', 'Kim', 'Noor', 'Jo']
  const players = await Promise.all(names.map(name => join(owner, server, name, folder, 'fishing')))
  const [ada, camera, ...fans] = players
  const follow = ({ bot }) => bot.chat('/contest spectate Ada')
  ada.bot.chat('/contest join')
  await ada.hears(/You entered/)
  players.slice(1).forEach(follow)
  await atMoments(ada, 'fishing', [0], () => players.slice(1).forEach(follow)) // They all get the seat behind her.
  await sleep(500)
  await Promise.all(fans.map(async ({ bot }, i) => {
    bot.physicsEnabled = true
    bot.setControlState('right', true)
    await sleep(400 * i)
    bot.clearControlStates()
  }))
  await camera.until(() => camera.labels().some(({ words }) => /^Ada [1-9]/.test(words)), 'her first catch')
  await sleep(500)
  const { x, y, z } = ada.bot.entity.position
  screenshot(camera.bot, path.join(folder, 'arena.png'),
    { ...SIZE, hud: false, camera: { x: x - 4.3, y: y + 3.1, z: z - 4.5, yaw: -63, pitch: 9 } })
  for (const player of players) player.bot.quit()
}

module.exports = { freePlay, contest, cover, contestConfig }
