// Digs the suspicious block of each map. The two samples stand above the ground.
const { setTimeout: sleep } = require('node:timers/promises')

const SEARCH_MS = 2000

module.exports = async player => {
  const floor = player.bot.entity.position.y - 1
  const odd = player.watchBlocks(block => block.name.startsWith('suspicious') && block.position.y < floor, 10)
  for (;;) {
    const block = await player.sees(() => odd()[0])
    await sleep(SEARCH_MS)
    await player.hit(block)
    await player.sees(() => !odd().includes(block))
  }
}
