const assert = require('node:assert/strict')
const { test } = require('node:test')
const { join, prepare } = require('./harness/player')
const { relay } = require('./harness/relay')
const { playRhythm } = require('./harness/rhythm')
const { serve } = require('./harness/server')
const { assertScore, timed } = require('./harness/stalls')

const ROUND_TRIPS = [0, 100, 200, 300]
const JITTER = 20
const VERSION = '1.21.11'
const nameFor = roundTrip => `Lag${roundTrip}`

test('rhythm through a delaying relay scores within 3% of no delay', timed(async t => {
  prepare(VERSION)
  const server = await serve(t, `server: {admins: [${ROUND_TRIPS.map(nameFor)}]}`)
  const players = await Promise.all(ROUND_TRIPS.map(async roundTrip => {
    const port = roundTrip === 0 ? server.port : await relay(t, server.port, { roundTrip, jitter: JITTER })
    return join(t, port, nameFor(roundTrip), VERSION)
  }))
  await Promise.all(players.map(async (player, i) => {
    const asked = performance.now()
    await player.bot.tabComplete('/hel', false, false, 30000)
    assert.ok(performance.now() - asked >= ROUND_TRIPS[i] - 2 * JITTER, 'the relay does not delay')
    player.bot.chat('/minigame rhythm')
    await playRhythm(player)
    await player.hears(/Rhythm Challenge: \d+/)
  }))
  await server.stop()

  const { runs } = await server.history()
  const scores = ROUND_TRIPS.map(roundTrip => runs.find(run => run.player === nameFor(roundTrip)).score)
  t.diagnostic(ROUND_TRIPS.map((roundTrip, i) => `${roundTrip} ms: ${(100 * scores[i]).toFixed(1)}%`).join(', '))
  assertScore(players[0], scores[0] > 0.9, `scored ${scores[0]} with no delay`)
  for (const [i, score] of scores.entries()) assertScore(players[i], Math.abs(score - scores[0]) <= 0.03 * scores[0], `scored ${scores}`)
}))
