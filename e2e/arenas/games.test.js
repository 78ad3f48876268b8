// Every file in players/ plays its game, all at once. E2E_GAMES=whack,maze picks some.
const { once } = require('node:events')
const { after, before, describe, it } = require('node:test')
const { assertScore, timed } = require('../harness/freezes')
const { prepare, VERSIONS } = require('../harness/player')
const { serve } = require('../harness/server')
const { ArenaPlayer } = require('./arena-player')
const strategies = require('./strategies')

const GAMES = process.env.E2E_GAMES?.split(',') ?? Object.keys(strategies)
const ENDS = [VERSIONS[0], VERSIONS.at(-1)]
const LEAST_PERCENT = 70

ENDS.forEach(prepare)

describe('mineflayer in an arena', { concurrency: true, timeout: 300000 }, () => {
  const runs = GAMES.flatMap(game => ENDS.map((version, i) => ({ game, version, name: `${game}_${i}` })))
  const cleanups = []
  const suite = { after: cleanup => cleanups.unshift(cleanup) }
  let server

  // Reading terrain stalls this process, and the server would take that for lag. So everyone is given their arena
  // first, and then starts afresh in it.
  before(async () => {
    server = await serve(suite, '')
    for (const run of runs) run.player = await new ArenaPlayer(suite, server.port, run.name, run.version).arrives()
    for (const { player, game } of runs) player.bot.chat(`/play ${game}`)
    for (const { player } of runs) await player.until(() => player.screen().bossBar, 'an arena')
  })
  after(() => server.stop().finally(async () => {
    for (const cleanup of cleanups) await cleanup()
  }))

  for (const run of runs) {
    it(`scores over ${LEAST_PERCENT}% at ${run.game} on ${run.version}`, timed(async t => {
      const { player, game } = run
      player.freezes = 0
      player.bot.chat(`/play ${game}`)
      await once(player.bot._client, 'clear_titles')
      player.phase = 'waiting'
      await player.until(() => player.phase === 'countdown', 'the countdown')
      player.unread = player.chat.length
      await player.play(strategies[game])
      const [, percent] = await player.hears(/: (\d+)%/)
      t.diagnostic(`${game} on ${run.version}: ${percent}%`)
      assertScore(player, percent > LEAST_PERCENT, `scored ${percent}%`)
    }))
  }
})
