const { setTimeout: sleep } = require('node:timers/promises')

const POLL_MS = 50
const TIMEOUT_MS = 90000

// Resolves to the first truthy result of `find`. `wanted` returns what to name in the timeout's error.
async function until (find, wanted) {
  const deadline = performance.now() + TIMEOUT_MS
  for (;;) {
    const found = await find()
    if (found) return found
    if (performance.now() > deadline) throw new Error(`gave up waiting for ${wanted()}`)
    await sleep(POLL_MS)
  }
}

module.exports = { until }
