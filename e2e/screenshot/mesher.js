// Turns chunks and single blocks into triangles with prismarine-viewer's block models.
const { createHash } = require('node:crypto')
const registry = require('prismarine-registry')('1.21.1')
const Block = require('prismarine-block')(registry)
const Column = require('prismarine-chunk')(registry)
const { getSectionGeometry } = require('prismarine-viewer/viewer/lib/models')
const { models, viewerName } = require('./block-models')

// A section is meshed with a border of its neighbours' blocks, which hide and shade its faces.
const SIDE = 18
const BARRIER = registry.blocksByName.barrier
const paddedIndex = (x, y, z) => ((y + 1) * SIDE + z + 1) * SIDE + x + 1

const blocks = []
const sections = new Map() // by hash

function blockOf (stateId) {
  if (!blocks[stateId]) {
    const block = Block.fromStateId(stateId, 0)
    block.name = viewerName(block.name)
    block.biome = { name: 'plains' }
    block.isCube = String(block.shapes) === '0,0,0,1,1,1'
    blocks[stateId] = block
  }
  return blocks[stateId]
}

// Barriers are invisible, and cast no shade.
const visible = stateId => stateId >= BARRIER.minStateId && stateId <= BARRIER.maxStateId ? 0 : stateId

// The client's fixed shade for a face, by the way it points.
const shade = (x, y, z) => 0.6 * x * x + 0.8 * z * z + (y > 0 ? 1 : 0.5) * y * y

// Pulls texture coordinates in a little, or the atlas's next tile shows as a seam.
function insetQuads (uvs) {
  for (let quad = 0; quad < uvs.length; quad += 8) {
    for (let first = quad; first < quad + 2; first++) {
      const middle = (uvs[first] + uvs[first + 2] + uvs[first + 4] + uvs[first + 6]) / 4
      for (let i = first; i < quad + 8; i += 2) uvs[i] += (middle - uvs[i]) * 0.02
    }
  }
}

// Returns 32-bit numbers: the count of vertices, their positions about the section's centre, their colours, their
// texture coordinates, and then the triangles' indices.
function meshSection (states) {
  const raised = 16 // The viewer draws no face that looks below Y=0.
  function getBlock (position) {
    const block = blockOf(states[paddedIndex(position.x, position.y - raised, position.z)])
    block.position = position
    return block
  }
  const { positions, normals, colors, uvs, indices } = getSectionGeometry(0, raised, 0, { getBlock }, models)
  for (let i = 0; i < colors.length; i += 3) {
    const light = shade(normals[i], normals[i + 1], normals[i + 2])
    // The viewer's corner shadows are much deeper than the client's.
    const brightest = Math.max(colors[i], colors[i + 1], colors[i + 2])
    const softened = (0.35 + 0.65 * brightest) / brightest
    for (let channel = i; channel < i + 3; channel++) colors[channel] *= light * softened
  }
  insetQuads(uvs)
  const parts = [Uint32Array.of(positions.length / 3), positions, colors, uvs, Uint32Array.from(indices)]
  return Buffer.concat(parts.map(part => Buffer.from(part.buffer)))
}

function statesAround (loaded, origin) {
  const states = new Uint16Array(SIDE ** 3)
  for (let x = -1; x <= 16; x++) {
    for (let z = -1; z <= 16; z++) {
      const column = loaded.get(`${origin[0] + x >> 4},${origin[2] + z >> 4}`)
      for (let y = -1; column && y <= 16; y++) {
        states[paddedIndex(x, y, z)] = visible(column.getBlockStateId({ x: x & 15, y: origin[1] + y, z: z & 15 }) ?? 0)
      }
    }
  }
  return states
}

// Lists a terrain's sections as {centre, hash}. One that has not changed keeps its hash, and is not meshed again.
function listSections ({ minY, worldHeight, columns }) {
  const loaded = new Map()
  for (const { x, z, data, changes } of columns) {
    const column = new Column({ minY, worldHeight })
    column.load(Buffer.from(data))
    for (const change of changes) column.setBlockStateId(change, change.stateId)
    loaded.set(`${x},${z}`, column)
  }
  return columns.flatMap(({ x, z }) => loaded.get(`${x},${z}`).sections.flatMap((section, i) => {
    if (section.solidBlockCount === 0) return []
    const origin = [16 * x, minY + 16 * i, 16 * z]
    const states = statesAround(loaded, origin)
    const hash = createHash('sha256').update(states).digest('hex')
    sections.set(hash, states)
    return [{ centre: origin.map(corner => corner + 8), hash }]
  }))
}

const meshListed = hash => meshSection(sections.get(hash))

// One block, in the lowest corner of a section.
function meshBlock (stateId) {
  const states = new Uint16Array(SIDE ** 3)
  states[paddedIndex(0, 0, 0)] = visible(stateId)
  return meshSection(states)
}

module.exports = { listSections, meshListed, meshBlock, registry }
