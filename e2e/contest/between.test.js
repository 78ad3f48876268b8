// A contest on each protocol from 768 to 773, side by side. Each has a game that uses what its version changed.
const assert = require('node:assert/strict')
const { after, before, describe, it } = require('node:test')
const { ArenaPlayer } = require('../arenas/arena-player')
const strategies = require('../arenas/strategies')
const { assertScore, timed } = require('../harness/freezes')
const { prepare } = require('../harness/player')
const { playRhythm } = require('../harness/rhythm')
const { serve } = require('../harness/server')

const CONTESTS = [
  { version: '1.21.3', game: 'rhythm', packet: 'set_passengers' }, // keys as bits
  { version: '1.21.4', game: 'fishing', packet: 'world_particles' }, // the bobber
  { version: '1.21.5', game: 'whack', packet: 'block_change' }, // can_break
  { version: '1.21.6', game: 'maze', packet: 'map' }, // attributes, and the map's component
  { version: '1.21.8', game: 'patience', packet: 'entity_update_attributes' }, // the wolf
  { version: '1.21.9', game: 'recipe', packet: 'entity_velocity' } // packed velocity
]
// This shows that the inputs arrive. Other files test their timing.
const LEAST_SCORE = 0.25
const ALWAYS = ['registry_data', 'map_chunk', 'entity_metadata', 'window_items', 'sound_effect', 'boss_bar', 'teams']

const config = game => `
halls:
  main:
    rounds: 1
    phases: {introduction: 500ms, presentation: 1s, turn: 250ms, game-results: 3s, results: 1s}
    minigames: {selection-mode: random, pool: [${game}]}
`

CONTESTS.forEach(({ version }) => prepare(version))

describe('a whole contest', { concurrency: true, timeout: 300000 }, () => {
  const cleanups = []
  const suite = { after: cleanup => cleanups.unshift(cleanup) }

  const arrive = ({ server, version }, name) => new ArenaPlayer(suite, server.port, name, version).arrives()

  // Joining stalls this process, so everyone joins before anyone plays.
  before(async () => {
    for (const contest of CONTESTS) {
      contest.server = await serve(suite, config(contest.game))
      contest.first = await arrive(contest, 'Ada')
    }
  })
  after(() => Promise.all(CONTESTS.map(({ server }) => server?.stop())).finally(async () => {
    for (const cleanup of cleanups) await cleanup()
  }))

  for (const contest of CONTESTS) {
    const { version, game, packet } = contest
    let tries = 0
    it(`is played on ${version}, with ${game}`, timed(async t => {
      const ada = ++tries === 1 ? contest.first : await arrive(contest, `Ada${tries}`)
      await ada.use('nether_star')
      await ada.choose(/Pick a contest/, /Cool contest/)
      await ada.use('emerald')
      await Promise.all([
        ada.choose(/Round 1\//, /\+\d+/), game === 'rhythm' ? playRhythm(ada) : ada.play(strategies[game])
      ])
      const [, place, total] = await ada.hears(/^(\d)\. Ada\d? (\d+)/)
      await ada.hears(/Play again/)

      const { faults, packets, names } = ada.decoding
      assert.deepEqual(faults, [])
      assert.deepEqual([...ALWAYS, packet].filter(name => !names.has(name)), [], 'these were never decoded')
      const { contests: [stored] } = await contest.server.history()
      const own = stored.standings.find(standing => standing.name === ada.name)
      assert.deepEqual([stored.game, own.place, Math.round(own.total)], [game, Number(place), Number(total)])
      t.diagnostic(`${version}: scored ${own.minigame.toFixed(3)}; ${packets} packets of ${names.size} kinds decoded`)
      assertScore(ada, own.minigame > LEAST_SCORE, `scored ${own.minigame}`)
    }))
  }
})
