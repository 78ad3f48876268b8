// Follows entities as the real client does, so that a moving display is caught part-way.
const { recordStances, fieldOf } = require('./record-stances')
const { runs, plain } = require('./runs')

const TICK_MS = 50
const EYE_HEIGHT = 1.62
const SEAT_DROP = 0.6
const INVISIBLE = 0x20
const ITEM_DRAG = 0.98
const WATER_LEVEL = 8 / 9
const BITE_DEPTH = 0.3

// Metadata indices.
const FLAGS = 0
const NAME = 2
const NAME_VISIBLE = 3
const START_DELAY = 8
const DURATION = 9
const TELEPORT_DURATION = 10
const TRANSLATION = 11
const SCALE = 12
const LEFT_ROTATION = 13
const RIGHT_ROTATION = 14
const BILLBOARD = 15
const CONTENT = 23
const LINE_WIDTH = 24
const ITEM_CONTEXT = 24
const BACKGROUND = 25
const OPACITY = 26
const TEXT_FLAGS = 27

const isDisplay = entity => entity?.name?.endsWith('_display')
const degrees = radians => radians * 180 / Math.PI
const angles = entity => ({ yaw: 180 - degrees(entity.yaw), pitch: -degrees(entity.pitch) })
const mix = (from, to, share) => from.map((value, i) => value + (to[i] - value) * share)
const progress = (elapsed, ticks) => ticks > 0 ? Math.min(1, Math.max(0, elapsed / (ticks * TICK_MS))) : 1

function slerp (from, to, share) {
  const dot = from.reduce((sum, value, i) => sum + value * to[i], 0)
  const near = dot < 0 ? to.map(value => -value) : to
  const angle = Math.acos(Math.min(1, Math.abs(dot)))
  if (angle < 1e-4) return near
  return from.map((value, i) =>
    (value * Math.sin((1 - share) * angle) + near[i] * Math.sin(share * angle)) / Math.sin(angle))
}

// The values that a client interpolates.
function poseOf (metadata) {
  const vector = (v, fallback) => v ? [v.x, v.y, v.z] : fallback
  const quaternion = q => q ? [q.x, q.y, q.z, q.w] : [0, 0, 0, 1]
  const argb = metadata[BACKGROUND] ?? 0x40000000
  return {
    translation: vector(metadata[TRANSLATION], [0, 0, 0]),
    scale: vector(metadata[SCALE], [1, 1, 1]),
    left: quaternion(metadata[LEFT_ROTATION]),
    right: quaternion(metadata[RIGHT_ROTATION]),
    background: [16, 8, 0, 24].map(shift => (argb >>> shift & 255) / 255),
    opacity: ((metadata[OPACITY] ?? -1) & 255) / 255
  }
}

class Motion {
  constructor (position, now) {
    this.metadata = {}
    this.from = this.to = poseOf({})
    this.origin = this.destination = position
    this.born = this.started = this.departed = now
  }

  update (entries, now) {
    const current = this.pose(now)
    for (const { key, value } of entries) {
      this.metadata[key] = value
      if (key === CONTENT) this.text = undefined
      if (key === START_DELAY) this.started = now + value * TICK_MS
    }
    if (!entries.some(({ key }) => key >= TRANSLATION)) return
    this.to = poseOf(this.metadata)
    // A state replaced before the client has ticked is never animated from.
    this.from = now - this.born < TICK_MS / 2 ? this.to : current
  }

  move (position, now) {
    this.origin = this.position(now)
    this.destination = position
    this.departed = now
  }

  position (now) {
    return mix(this.origin, this.destination, progress(now - this.departed, this.metadata[TELEPORT_DURATION]))
  }

  pose (now) {
    const { from, to } = this
    const share = progress(now - this.started, this.metadata[DURATION])
    if (share === 1) return to
    return {
      translation: mix(from.translation, to.translation, share),
      scale: mix(from.scale, to.scale, share),
      left: slerp(from.left, to.left, share),
      right: slerp(from.right, to.right, share),
      background: mix(from.background, to.background, share),
      opacity: from.opacity + (to.opacity - from.opacity) * share
    }
  }
}

function recordEntities (bot) {
  const motions = new WeakMap()
  const passengers = new Map() // by vehicle id; mineflayer misses dismounts
  const owners = new Map() // by bobber id
  const pushedAt = new Map() // by id: when a velocity was last sent
  const stanceOf = recordStances(bot)

  bot.on('entitySpawn', entity => {
    if (isDisplay(entity)) motions.set(entity, new Motion(entity.position.toArray(), performance.now()))
  })
  bot.on('entityMoved', entity => motions.get(entity)?.move(entity.position.toArray(), performance.now()))
  bot.on('entityGone', ({ id }) => [passengers, owners, pushedAt].forEach(byId => byId.delete(id)))
  bot._client.on('spawn_entity', ({ entityId, objectData }) => owners.set(entityId, objectData))
  bot._client.on('entity_velocity', ({ entityId }) => pushedAt.set(entityId, performance.now()))
  bot._client.on('set_passengers', packet => passengers.set(packet.entityId, packet.passengers))
  bot._client.on('entity_metadata', ({ entityId, metadata }) => {
    motions.get(bot.entities[entityId])?.update(metadata, performance.now())
  })

  function positionOf (entity, now) {
    const vehicle = bot.entities[[...passengers].find(([, riders]) => riders.includes(entity.id))?.[0]]
    if (!vehicle) return motions.get(entity)?.position(now) ?? entity.position.toArray()
    const [x, y, z] = positionOf(vehicle, now)
    return [x, y + vehicle.height - (entity.type === 'player' ? SEAT_DROP : 0), z]
  }

  function display (motion, kind, now) {
    const { metadata } = motion
    const common = { ...motion.pose(now), billboard: metadata[BILLBOARD] ?? 0 }
    if (kind === 'block_display') return { ...common, stateId: metadata[CONTENT] ?? 0 }
    if (kind === 'item_display') {
      const item = bot.registry.items[metadata[CONTENT]?.itemId]?.name
      return { ...common, item, context: metadata[ITEM_CONTEXT] ?? 0 }
    }
    motion.text ??= runs(metadata[CONTENT])
    return { ...common, text: motion.text, lineWidth: metadata[LINE_WIDTH] ?? 200, flags: metadata[TEXT_FLAGS] ?? 0 }
  }

  function body ({ username, uuid, metadata, width, height }) {
    const hidden = bot.teamMap[username]?.nameTagVisibility === 'never'
    const label = username ? (hidden ? [] : plain(username)) : runs(metadata[NAME_VISIBLE] ? metadata[NAME] : null)
    return { uuid, width, height, label }
  }

  // The client slides an item by itself.
  function droppedItem (entity, now) {
    const ticks = (now - (pushedAt.get(entity.id) ?? now)) / TICK_MS
    const position = entity.position.plus(entity.velocity.scaled((1 - ITEM_DRAG ** ticks) / (1 - ITEM_DRAG))).toArray()
    return { position, item: bot.registry.items[fieldOf(bot, entity, 'item')?.itemId]?.name }
  }

  // It also floats a bobber.
  function bobber (entity) {
    const { x, y, z } = entity.position
    const biting = Boolean(fieldOf(bot, entity, 'biting'))
    const afloat = bot.blockAt(entity.position)?.name === 'water'
    const level = afloat ? Math.floor(y) + WATER_LEVEL - (biting ? BITE_DEPTH : 0) : y
    return { position: [x, level, z], biting, owner: owners.get(entity.id) }
  }

  function details (entity, now) {
    if (motions.has(entity)) return display(motions.get(entity), entity.name, now)
    if (entity.name === 'item') return droppedItem(entity, now)
    if (entity.name === 'fishing_bobber') return bobber(entity)
    return { ...body(entity), ...stanceOf(entity, now) }
  }

  const isDrawn = entity => entity !== bot.entity && entity.name && entity.name !== 'interaction' &&
    (isDisplay(entity) || !(entity.metadata[FLAGS] & INVISIBLE))
  const visible = wanted => Object.values(bot.entities).filter(entity => wanted(entity) && isDrawn(entity))

  return {
    eye (now, entity = bot.entity) {
      const [x, y, z] = positionOf(entity, now)
      return { x, y: y + EYE_HEIGHT, z, ...angles(entity) }
    },
    snapshot: (now, wanted = () => true) => visible(wanted).map(entity => ({
      id: entity.id,
      kind: entity.name,
      position: positionOf(entity, now),
      ...angles(entity),
      ...details(entity, now)
    }))
  }
}

module.exports = { recordEntities, Motion }
