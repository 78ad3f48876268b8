// A client that the machine froze cannot press on time. That alone earns a timed test another try.
const assert = require('node:assert/strict')

const TICK_MS = 50
const STALL_MS = 125
const TRIES = 3

class Stalled extends Error {}

// Calls `tick` every 50 ms until the returned function is called, and counts the long gaps in player.stalls.
function everyTick (player, tick) {
  let last = performance.now()
  const ticker = setInterval(() => {
    if (performance.now() - last > STALL_MS) player.stalls++
    last = performance.now()
    tick()
  }, TICK_MS)
  return () => clearInterval(ticker)
}

function assertScore (player, passes, message) {
  if (!passes && player.stalls > 0) throw new Stalled(`${message}, but the client froze ${player.stalls} times`)
  assert.ok(passes, message)
}

// Wraps a test that uses assertScore.
const timed = attempt => async t => {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt(t)
    } catch (error) {
      if (!(error instanceof Stalled) || tries === TRIES) throw error
      t.diagnostic(`${error.message}; trying again`)
    }
  }
}

module.exports = { everyTick, assertScore, timed }
