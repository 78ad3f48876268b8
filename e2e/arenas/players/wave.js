// Jumps as the creeper reaches the player's lane.
const HALF_PLOT = 10
// mineflayer does not smooth moves, so it has the creeper about this far ahead of where a client draws it.
const AHEAD = 0.2

module.exports = async player => {
  const { bot } = player
  bot.physicsEnabled = true
  const past = creeper => creeper.position.x - bot.entity.position.x
  for (let last; ;) {
    last = await player.sees(() => player.all('creeper').map(seen => seen.entity)
      .find(creeper => creeper && creeper !== last && past(creeper) >= AHEAD && past(creeper) < HALF_PLOT))
    bot.setControlState('jump', true)
    await player.sees(() => !bot.entity.onGround)
    bot.setControlState('jump', false)
  }
}
