const assert = require('node:assert/strict')
const { execFile } = require('node:child_process')
const { test } = require('node:test')
const { promisify } = require('node:util')
const { relay } = require('./harness/relay')
const { serve } = require('./harness/server')
const { assertScore, timed } = require('./harness/freezes')

const ROUND_TRIPS = [0, 100, 200, 300]
const JITTER = 20
const nameFor = roundTrip => `Lag${roundTrip}`

test('rhythm through a delaying relay scores within 3% of no delay', timed(async t => {
  const server = await serve(t, `server: {admins: [${ROUND_TRIPS.map(nameFor)}]}`)
  const players = await Promise.all(ROUND_TRIPS.map(async roundTrip => {
    const port = roundTrip === 0 ? server.port : await relay(t, server.port, { roundTrip, jitter: JITTER })
    const args = [require.resolve('./harness/rhythm-process'), port, nameFor(roundTrip)]
    const { stdout } = await promisify(execFile)(process.execPath, args, { signal: t.signal })
    const player = JSON.parse(stdout)
    assert.ok(player.echo >= roundTrip - 2 * JITTER, 'the relay does not delay')
    return player
  }))
  await server.stop()

  const { runs } = await server.history()
  const scores = ROUND_TRIPS.map(roundTrip => runs.find(run => run.player === nameFor(roundTrip)).score)
  t.diagnostic(ROUND_TRIPS.map((roundTrip, i) => `${roundTrip} ms: ${(100 * scores[i]).toFixed(1)}%`).join(', '))
  const all = { freezes: players.reduce((sum, player) => sum + player.freezes, 0) }
  const alike = scores.every(score => Math.abs(score - scores[0]) <= 0.03 * scores[0])
  assertScore(all, scores[0] > 0.9 && alike, `scored ${scores}`)
}))
