// Plays a game in which columns flash, and must then be hit in the same order.
const { setTimeout: sleep } = require('node:timers/promises')

const STEP_MS = 150
const FARTHEST = 15

// `isLit` accepts the one block of a column that shows its flash.
module.exports = isLit => async player => {
  const { bot } = player
  const reads = words => player.all('text_display').some(({ text }) => text?.some(run => run.text === words))
  let order = []
  bot.on('blockUpdate', (old, block) => {
    const near = block.position.distanceTo(bot.entity.position) < FARTHEST
    if (near && isLit(block, bot) && !isLit(old, bot)) order.push(block)
  })
  for (;;) {
    await player.sees(() => reads('Watch...'))
    order = []
    await player.sees(() => reads('Your turn!'))
    for (const { position } of [...order]) {
      const entity = bot.nearestEntity(box => box.name === 'interaction' && Math.floor(box.position.x) === position.x)
      await sleep(STEP_MS)
      await bot.lookAt(entity.position.offset(0, 1.5, 0), true)
      bot.attack(entity)
    }
  }
}
