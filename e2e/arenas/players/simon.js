// Watches the lamp over each station.
const repeatFlashes = require('../repeat-flashes')

module.exports = repeatFlashes(block => block?.name === 'redstone_lamp' && block.getProperties().lit)
