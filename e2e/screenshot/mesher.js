// Turns chunks and single blocks into triangles with prismarine-viewer's block models.
const { Vec3 } = require('vec3')
const registry = require('prismarine-registry')('1.21.1')
const Block = require('prismarine-block')(registry)
const Column = require('prismarine-chunk')(registry)
const { getSectionGeometry } = require('prismarine-viewer/viewer/lib/models')

// The viewer skips every block whose name contains "air", which includes stairs.
const viewerName = name => name.replace('stairs', 'steps')
const models = Object.fromEntries(Object.entries(require('prismarine-viewer/public/blocksStates/1.21.1.json'))
  .map(([name, model]) => [viewerName(name), model]))

// It also tints cherry leaves green, which the client does not.
for (const face of Object.values(models.cherry_leaves.variants[''].model.elements[0].faces)) delete face.tintindex

const blocks = new Map()

function blockOf (stateId) {
  if (!blocks.has(stateId)) {
    const block = Block.fromStateId(visible(stateId), 0)
    block.name = viewerName(block.name)
    block.biome = { name: 'plains' }
    block.isCube = String(block.shapes) === '0,0,0,1,1,1'
    blocks.set(stateId, block)
  }
  return blocks.get(stateId)
}

// Barriers are invisible, and cast no shade.
const visible = stateId => registry.blocksByStateId[stateId]?.name === 'barrier' ? 0 : stateId

// The client's fixed shade for a face, by the way it points.
const shade = (x, y, z) => 0.6 * x * x + 0.8 * z * z + (y > 0 ? 1 : 0.5) * y * y

// Pulls texture coordinates in a little, or the atlas's next tile shows as a seam.
function insetQuads (uvs) {
  for (let quad = 0; quad < uvs.length; quad += 8) {
    for (const axis of [0, 1]) {
      const corners = [0, 2, 4, 6].map(corner => quad + corner + axis)
      const middle = corners.reduce((sum, i) => sum + uvs[i], 0) / 4
      for (const i of corners) uvs[i] += (middle - uvs[i]) * 0.02
    }
  }
}

function meshSection (x, y, z, stateAt) {
  const getBlock = position => Object.assign(blockOf(stateAt(position)), { position: position.clone() })
  const { positions, normals, colors, uvs, indices } = getSectionGeometry(x, y, z, { getBlock }, models)
  for (let i = 0; i < colors.length; i += 3) {
    const light = shade(normals[i], normals[i + 1], normals[i + 2])
    // The viewer's corner shadows are much deeper than the client's.
    const brightest = Math.max(colors[i], colors[i + 1], colors[i + 2])
    const softened = (0.35 + 0.65 * brightest) / brightest
    for (const channel of [0, 1, 2]) colors[i + channel] *= light * softened
  }
  insetQuads(uvs)
  return { centre: [x + 8, y + 8, z + 8], positions: [...positions], colors: [...colors], uvs: [...uvs], indices }
}

function meshTerrain ({ minY, worldHeight, columns }) {
  const loaded = new Map()
  for (const { x, z, data, changes } of columns) {
    const column = new Column({ minY, worldHeight })
    column.load(Buffer.from(data))
    for (const change of changes) column.setBlockStateId(change, change.stateId)
    loaded.set(`${x},${z}`, column)
  }
  const stateAt = ({ x, y, z }) => loaded.get(`${x >> 4},${z >> 4}`)?.getBlockStateId(new Vec3(x & 15, y, z & 15)) ?? 0
  return columns.flatMap(({ x, z }) => loaded.get(`${x},${z}`).sections.flatMap((section, i) =>
    section.solidBlockCount > 0 ? [meshSection(16 * x, minY + 16 * i, 16 * z, stateAt)] : []))
}

// One block, from (0, 0, 0) to (1, 1, 1).
function meshBlock (stateId) {
  const mesh = meshSection(0, 16, 0, ({ x, y, z }) => x === 0 && y === 16 && z === 0 ? stateId : 0)
  return { ...mesh, centre: [8, 8, 8] }
}

module.exports = { meshTerrain, meshBlock, registry }
