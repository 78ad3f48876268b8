// Each version has a file of its own, and so a process: one client's work never delays another's presses.
const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Player } = require('../harness/player')
const { playRhythm } = require('../harness/rhythm')
const { serve } = require('../harness/server')
const { assertScore, timed } = require('../harness/freezes')

const ROUNDS = 4
const CONFIG = `
halls:
  main:
    rounds: ${ROUNDS}
    phases: {introduction: 500ms, presentation: 1s, turn: 250ms, game-results: 1s, results: 1s}
`

// `Client` is a kind of Player.
module.exports = (version, Client = Player) => {
  const join = (t, port, name) => new Client(t, port, name, version).arrives()
  test(`a whole contest is played on ${version}, and is still there after a restart`, timed(async t => {
    const server = await serve(t, CONFIG)
    const ada = await join(t, server.port, 'Ada')
    await ada.use('nether_star')
    await ada.choose(/Pick a contest/, /Cool contest/)
    await ada.use('emerald')
    for (let round = 1; round <= ROUNDS; round++) await ada.choose(new RegExp(`Round ${round}/`), /\+\d+/)
    await playRhythm(ada)
    const [, place, total] = await ada.hears(/^(\d)\. Ada (\d+)/)
    await ada.hears(/Play again/)

    assert.deepEqual(ada.decoding.faults, [])
    const expected = [
      'registry_data', 'map_chunk', 'entity_metadata', 'window_items', 'sound_effect', 'world_particles', 'boss_bar'
    ]
    for (const name of expected) {
      assert.ok(ada.decoding.names.has(name), `no ${name} was decoded`)
    }

    await server.stop()
    await server.start()
    const { contests } = await server.history()
    assert.deepEqual(contests.map(contest => [contest.category, contest.game]), [['cool', 'rhythm']])
    assert.equal(contests[0].standings.filter(standing => standing.bot).length, 3)
    const own = contests[0].standings.find(standing => standing.name === 'Ada')
    assert.deepEqual([own.place, Math.round(own.total)], [Number(place), Number(total)])
    const { packets, names } = ada.decoding
    t.diagnostic(`${version}: scored ${own.minigame.toFixed(3)}; ${packets} packets of ${names.size} kinds decoded`)

    const again = await join(t, server.port, 'Ada')
    again.bot.chat('/stats')
    await again.hears(/Contests: 1,/)
    await server.stop()
    assertScore(ada, own.minigame > 0.9, `scored ${own.minigame}`)
  }))
}
