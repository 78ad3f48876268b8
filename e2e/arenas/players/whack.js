// Hits each ore that appears, once.
module.exports = async player => {
  const ores = player.watchBlocks(block => block.name.endsWith('_ore'))
  const struck = new Set()
  for (;;) {
    const ore = await player.sees(() => ores().find(block => !struck.has(block)))
    struck.add(ore)
    await player.react()
    await player.hit(ore)
  }
}
