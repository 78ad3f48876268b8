// A client that the machine froze cannot press on time. A test that scores too low after a freeze is tried again.
const assert = require('node:assert/strict')

const TICK_MS = 50
const FREEZE_MS = 125
const TRIES = 3

class ClientFroze extends Error {}

// Calls `tick` every 50 ms until the returned function is called, and counts the long gaps in player.freezes.
function everyTick (player, tick) {
  let last = performance.now()
  const ticker = setInterval(() => {
    if (performance.now() - last > FREEZE_MS) player.freezes++
    last = performance.now()
    tick()
  }, TICK_MS)
  return () => clearInterval(ticker)
}

function assertScore (player, passes, message) {
  if (!passes && player.freezes > 0) throw new ClientFroze(`${message}, but the client froze ${player.freezes} times`)
  assert.ok(passes, message)
}

// Wraps a test that uses assertScore, and runs it again if it failed after the client froze.
const timed = attempt => async t => {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt(t)
    } catch (error) {
      if (!(error instanceof ClientFroze) || tries === TRIES) throw error
      t.diagnostic(`${error.message}; trying again`)
    }
  }
}

module.exports = { everyTick, assertScore, timed }
