// Cuts each crop that comes up, once. No bed grows a second.
const CROPS = ['wheat', 'carrots', 'potatoes', 'beetroots', 'sweet_berry_bush']

module.exports = async player => {
  const crops = player.watchBlocks(block => CROPS.includes(block.name))
  const cut = new Set()
  for (;;) {
    const crop = await player.sees(() => crops().find(block => !cut.has(String(block.position))))
    cut.add(String(crop.position))
    await player.react()
    await player.hit(crop)
  }
}
