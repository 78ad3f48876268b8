// Reads a seated player's board from the display entities that their client holds.
const WIDTH = 800
const HEIGHT = 600
const REACH = 3.5 // in blocks
// A text display that holds one space is a bare quad of this size, in blocks.
const QUAD_WIDTH = 0.125
const quadHeight = bot => bot.registry.version.version === 767 ? 0.275 : 0.25

const hex = channels =>
  channels.slice(0, 3).map(value => Math.round(value * 255).toString(16).padStart(2, '0')).join('')

// Returns {id, words, item, colour, x, y, width, height, point} for each shape. x and y are board units
// from the top left of the largest rectangle, to a rectangle's or an item's centre or the foot of a text.
// `point` is that place in the world.
// The ids in `ignored` are passed over, and must not include that rectangle.
function readBoard (bot, entities, ignored = new Set()) {
  const now = performance.now()
  const eye = entities.eye(now)
  const isNear = ({ id, position }) =>
    !ignored.has(id) && Math.hypot(position.x - eye.x, position.y - eye.y, position.z - eye.z) < REACH
  const isFlat = entity => entity.billboard === 0 && (entity.text || entity.item)
  const shapes = entities.snapshot(now, isNear).filter(isFlat).map(entity => {
    const words = entity.text?.map(run => run.text).join('')
    const [width, height] = words === ' ' ? [entity.scale[0] * QUAD_WIDTH, entity.scale[1] * quadHeight(bot)] : [0, 0]
    const [right, up, depth] = [
      entity.translation[0] + width / 10, entity.translation[1] + height / 2, entity.translation[2]
    ]
    const [x, y, z] = entity.position
    const away = Math.hypot(x - eye.x, y - eye.y, z - eye.z)
    const [sin, cos] = [Math.sin, Math.cos].map(f => f(entity.yaw * Math.PI / 180))
    const point = [x + right * cos - depth * sin, y + up, z + right * sin + depth * cos]
    const seen = 1 / (away - depth)
    return { entity, words, point, right: right * seen, up: up * seen, width: width * seen, height: height * seen }
  })
  const unit = Math.max(0, ...shapes.map(shape => shape.width)) / WIDTH
  if (unit === 0) return []
  return shapes.map(({ entity, words, point, right, up, width, height }) => ({
    id: entity.id,
    words: words?.trim(),
    item: entity.item,
    colour: hex(entity.background),
    x: WIDTH / 2 + right / unit,
    y: HEIGHT / 2 - up / unit,
    width: width / unit,
    height: height / unit,
    point
  }))
}

module.exports = { readBoard }
