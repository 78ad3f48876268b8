// Watches the foot of each stone.
const repeatFlashes = require('../repeat-flashes')

module.exports = repeatFlashes((block, bot) =>
  block?.name === 'ochre_froglight' && block.position.y === bot.entity.position.y)
