// Hits each ore that appears, once.
const { setTimeout: sleep } = require('node:timers/promises')

const REACTION_MS = 200

module.exports = async player => {
  const ores = player.watchBlocks(block => block.name.endsWith('_ore'))
  const struck = new Set()
  for (;;) {
    const ore = await player.sees(() => ores().find(block => !struck.has(block)))
    struck.add(ore)
    await sleep(REACTION_MS)
    await player.hit(ore)
  }
}
