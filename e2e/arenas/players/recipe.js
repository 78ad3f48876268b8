// Reads the pictures on the wall from left to right, and picks each from the belt.
const { Vec3 } = require('vec3')

// These are blocks to either side of the player.
const WALL = 8
const IN_FRONT = 3

module.exports = async player => {
  const { bot } = player
  const across = ({ position }) => position[0] - bot.entity.position.x
  const isOnBelt = ({ position }) => position[1] < bot.entity.position.y + bot.entity.eyeHeight
  const pictures = () => player.all('item_display').filter(picture => Math.abs(across(picture)) < WALL)
  await player.sees(() => pictures().length)
  await player.react()
  for (const { item } of pictures().sort((a, b) => across(a) - across(b))) {
    await player.react()
    const isWanted = dish => dish.item === item && Math.abs(across(dish)) < IN_FRONT && isOnBelt(dish)
    const dish = new Vec3(...(await player.sees(() => player.all('item').find(isWanted))).position)
    await bot.lookAt(dish, true)
    // A dropped item cannot be clicked, so a box travels with it.
    bot.attack(bot.nearestEntity(box => box.name === 'interaction' && box.position.distanceTo(dish) < 0.5))
  }
}
