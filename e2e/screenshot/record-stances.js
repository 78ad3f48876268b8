// Follows how each mob stands, what it holds, and the animations that it is part-way through.
const HURT_MS = 500
const SWING_MS = 300
const FALL_MS = 625
const OFF_HAND_SLOT = 45
const [SLEEPING, CROUCHING] = [2, 5]
const [SITTING, TAME] = [1, 4]

// An entity's metadata field, by minecraft-data's name for it. Of two with one name, it is the subclass's.
const fieldOf = (bot, entity, name) =>
  entity.metadata[bot.registry.entitiesByName[entity.name]?.metadataKeys.lastIndexOf(name)]

function heldBy (bot, entity) {
  const [main, off] = entity === bot.entity ? [bot.heldItem, bot.inventory.slots[OFF_HAND_SLOT]] : entity.equipment
  return { held: main?.name, offHand: off?.name }
}

// Returns a function that describes a mob at a time.
function recordStances (bot) {
  function sinceLast (event) {
    const times = new WeakMap()
    bot.on(event, entity => entity && times.set(entity, performance.now()))
    return (entity, now) => now - (times.get(entity) ?? -Infinity)
  }
  const [sinceHurt, sinceSwing, sinceDeath] = ['entityHurt', 'entitySwingArm', 'entityDead'].map(sinceLast)

  return (entity, now) => {
    const field = name => fieldOf(bot, entity, name)
    const dead = sinceDeath(entity, now) < Infinity
    const wolfFlags = entity.name === 'wolf' ? field('flags') : 0
    return {
      ...heldBy(bot, entity),
      lying: field('pose') === SLEEPING,
      crouching: field('pose') === CROUCHING,
      sitting: Boolean(wolfFlags & SITTING),
      tame: Boolean(wolfFlags & TAME),
      begging: Boolean(field('interested')),
      angry: field('remaining_anger_time') > 0,
      shakingHead: field('unhappy_counter') > 0,
      swinging: sinceSwing(entity, now) < SWING_MS,
      hurt: dead || sinceHurt(entity, now) < HURT_MS,
      fallen: dead ? Math.min(1, Math.sqrt(sinceDeath(entity, now) / FALL_MS)) : 0
    }
  }
}

module.exports = { recordStances, fieldOf, heldBy }
