// Clicks when the allay is over the emerald block. Mineflayer has a mob where it was sent, which is a little ahead of
// where a person sees it, so this waits for the middle.
module.exports = async player => {
  const { bot } = player
  const emerald = await player.sees(() => bot.findBlock({ matching: bot.registry.blocksByName.emerald_block.id }))
  const middle = emerald.position.x + 0.5
  for (let last; ;) {
    const { id, position: [from] } = await player.sees(() => player.all('allay').find(allay => allay.id !== last))
    await player.sees(() => !bot.entities[id] || (bot.entities[id].position.x - middle) * (from - middle) <= 0)
    bot.activateItem()
    last = id
  }
}
