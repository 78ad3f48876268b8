// Starts a server, and takes a picture of the lobby, each menu, each phase of a contest and every game, on its
// board and in its arena.
const path = require('node:path')
const { setTimeout: sleep } = require('node:timers/promises')
const { parseArgs } = require('node:util')
const strategies = require('../arenas/strategies')
const { Player } = require('../harness/player')
const { playRhythm } = require('../harness/rhythm')
const { serve } = require('../harness/server')
const { freePlay, contest: arenaContest, cover: arenaCover, contestConfig } = require('./arenas')
const { watch, screenshot, contactSheet, close } = require('.')

const USAGE = 'usage: npm run tour -- [--only lobby|contest|games|arenas|cover] [--game ID]... FOLDER'
const CONFIG = `
server: {admins: [Ada]}
games: {view: board}
halls:
  main:
    rounds: 2
    minigames: {selection-mode: player_choice}
`
const TITLE_MS = 5000
const LAUNCH_MS = 8000
const GAMES_AT_ONCE = 9
const ARENAS_AT_ONCE = 5
// These arenas are best seen at so many seconds after GO.
const ARENA_MOMENTS = { harvest: 7.9, maze: 1, recipe: 3, sigil: 1.7, simon: 1.7, spot: 1.5, whack: 14.5 }
// These fill the last row of the contact sheet.
const ON_SHOW = ['maze', 'whack']
const SMALL = { width: 800, height: 450, hud: false } // for the README

const { values: options, positionals: [folder] } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, game: { type: 'string', multiple: true } }
})
const cleanups = []
const owner = { after: cleanup => cleanups.unshift(cleanup) }

const shoot = (player, name, view) => { screenshot(player.bot, path.join(folder, `${name}.png`), view) }

function join (server, name) {
  const player = new Player(owner, server.port, name, '1.21.1')
  watch(player.bot)
  return player.arrives()
}

// A camera `away` blocks from the sign that holds these words, on the line from it to the player.
function facing (player, words, away) {
  const eye = player.entities.eye(performance.now())
  const [x, y, z] = player.sign(words).position
  const share = away / Math.hypot(eye.x - x, eye.z - z)
  const degrees = radians => radians * 180 / Math.PI
  const yaw = degrees(Math.atan2(eye.x - x, z - eye.z))
  const pitch = degrees(Math.atan2(eye.y - y, away))
  return { camera: { x: x + (eye.x - x) * share, z: z + (eye.z - z) * share, yaw, pitch } }
}

async function lobby () {
  const server = await serve(owner, CONFIG)
  const newcomer = await join(server, 'Robin')
  await sleep(1000)
  shoot(newcomer, 'lobby-1-arrival')
  await sleep(10000) // for the chat to fade
  shoot(newcomer, 'lobby-2-spawn')
  shoot(newcomer, 'world-lobby', { ...SMALL, camera: { z: -1, pitch: -10 } })
  shoot(newcomer, 'lobby-3-booths', facing(newcomer, /Whack|Ore/, 6))
  shoot(newcomer, 'lobby-4-leaderboard', facing(newcomer, /champions/i, 8))
  const menus = { contest: /contest/, play: /game/, party: /friends/, you: /You/, partner: /partner/, songs: /song/ }
  for (const [command, title] of Object.entries(menus)) {
    newcomer.bot.chat(`/${command}`)
    await newcomer.menu(title)
    await sleep(1000) // for the songs' ratings
    shoot(newcomer, `menu-${command}`)
  }
  newcomer.bot.quit()
}

async function contest () {
  const server = await serve(owner, CONFIG)
  const [ada, sam] = await Promise.all([join(server, 'Ada'), join(server, 'Sam')])
  let step = 0
  const both = async (name, wait) => {
    await sleep(wait)
    const prefix = `contest-${String(++step).padStart(2, '0')}-${name}`
    shoot(ada, `${prefix}-contestant`)
    shoot(sam, `${prefix}-spectator`)
  }
  await sleep(TITLE_MS)
  ada.bot.chat('/contest join main cool')
  await ada.hears(/You entered/)
  sam.bot.chat('/contest spectate Ada')
  await both('registration', TITLE_MS)
  await ada.use('emerald')
  await both('introduction', 1000)
  await both('presentation', 3500)
  await ada.menu(/Round 1/)
  await both('move', 300)
  shoot(ada, 'world-moves', { ...SMALL, hud: true })
  await ada.choose(/Round 1/, /\+/)
  await ada.hears(/^Ada's.*\+/)
  await both('performance', 600)
  shoot(sam, 'world-stage', { ...SMALL, camera: { z: 1.5, pitch: -10 } })
  await ada.menu(/Round 2/)
  await both('second-move', 300)
  await ada.choose(/Round 2/, /\+/)
  await both('rivals-turn', 4200)
  await ada.menu(/Vote for the minigame/)
  await both('game-vote', 300)
  await ada.choose(/Vote for the minigame/, /Rhythm/)
  const played = playRhythm(ada)
  await both('explainer', 2000)
  await both('countdown', 4500)
  await both('rhythm', 15000)
  shoot(ada, 'world-board', { ...SMALL, camera: { pitch: 0 } })
  await played
  await both('game-results', 2000)
  await ada.menu(/favourite/)
  await both('judging', 300)
  await Promise.all([ada.choose(/favourite/, /bot/), sam.choose(/favourite/, /Ada/)])
  await ada.hears(/Final standings/)
  await both('reveal', 3300)
  await both('podium', 5000)
  await ada.hears(/Play again/)
  await both('after', 1000)
  ada.bot.quit()
  sam.bot.quit()
}

async function game (server, id) {
  const player = await join(server, `p_${id}`)
  await sleep(10000) // for the chat to fade
  player.bot.chat(`/play ${id}`)
  await player.until(() => player.board().length > 0, 'a board')
  await sleep(LAUNCH_MS + 2500)
  shoot(player, `game-${id}`)
  player.bot.quit()
}

async function inBatches (ids, size, photograph) {
  for (let i = 0; i < ids.length; i += size) await Promise.all(ids.slice(i, i + size).map(photograph))
}

const listGames = async server => JSON.parse((await server.run('games', '--json')).stdout)
  .map(game => game.id).filter(id => options.game?.includes(id) ?? true)

async function games () {
  const server = await serve(owner, CONFIG)
  await inBatches(await listGames(server), GAMES_AT_ONCE, id => game(server, id))
}

async function arenas () {
  const server = await serve(owner, '')
  const ids = (await listGames(server)).filter(id => id in strategies)
  const momentOf = game => ARENA_MOMENTS[game] ?? 8
  const plan = game => ({ game, folder: path.join(folder, 'arenas'), demoMoments: [2.5], moments: [momentOf(game)] })
  await inBatches(ids, ARENAS_AT_ONCE, id => freePlay(owner, server, plan(id)))
  await inBatches(ids, ARENAS_AT_ONCE, async id => arenaContest(owner, await serve(owner, contestConfig(id)), plan(id)))
  const tile = (game, view, caption) =>
    ({ file: path.join(folder, 'arenas', `${game}-${view}-${momentOf(game)}s.png`), caption })
  contactSheet(path.join(folder, 'arenas.png'), [
    ...ids.map(id => tile(id, 'eyes', id)),
    ...ids.filter(id => ON_SHOW.includes(id)).map(id => tile(id, 'stalls', `${id}, from the stalls`))
  ])
}

async function cover () {
  await arenaCover(owner, await serve(owner, contestConfig('fishing')), folder)
}

async function tour (parts) {
  try {
    for (const part of parts) await part()
  } finally {
    for (const cleanup of cleanups) await cleanup()
    await close()
  }
}

const parts = [lobby, contest, games, arenas, cover].filter(part => (options.only ?? part.name) === part.name)
if (!folder || parts.length === 0) {
  console.error(USAGE)
  process.exit(2)
}
tour(parts).then(() => console.log(`the pictures are in ${folder}`), error => {
  console.error(error)
  process.exit(1)
})
