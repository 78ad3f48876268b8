// Attacks each monster as it comes level with the player, who starts on the gold line.
const MONSTERS = ['zombie', 'husk', 'drowned', 'wither_skeleton']
const NEAR = 5
// A monster is sent ahead of where a client draws it, and mineflayer does not smooth its moves.
const SENT_AHEAD = 0.6

module.exports = async player => {
  const { bot } = player
  const struck = new Set()
  const isDue = entity => MONSTERS.includes(entity.name) && !struck.has(entity) &&
    entity.position.x >= bot.entity.position.x + SENT_AHEAD && entity.position.distanceTo(bot.entity.position) < NEAR
  for (;;) {
    const monster = await player.sees(() => bot.nearestEntity(isDue))
    struck.add(monster)
    bot.attack(monster)
  }
}
