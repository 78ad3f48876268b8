// Writes the schematics in internal/engine/world/testdata. prismarine-schematic writes
// only version 2, so the version 3 file is its data in that version's layout.
const fs = require('node:fs')
const path = require('node:path')
const { gzipSync } = require('node:zlib')
const minecraftData = require('minecraft-data')
const nbt = require('prismarine-nbt')
const { Schematic } = require('prismarine-schematic')
const { Vec3 } = require('vec3')

const TESTDATA = path.join(__dirname, '../../internal/engine/world/testdata')
const save = (name, bytes) => fs.writeFileSync(path.join(TESTDATA, name), bytes)

async function write (version, size, stateAt) {
  const world = { getBlockStateId: stateAt }
  const origin = new Vec3(0, 0, 0)
  return (await Schematic.copy(world, origin, size.offset(-1, -1, -1), new Vec3(-3, 0, 7), version)).write()
}

// A walled yard, 31 x 6 x 28, with a few landmarks.
function yard () {
  const { blocksByName } = minecraftData('1.21.1')
  const landmarks = {
    '1,1,2': 'gold_block', '3,1,2': 'oak_stairs', '5,1,2': 'oak_slab',
    '7,1,2': 'red_carpet', '9,2,2': 'stone', '15,1,14': 'oak_log'
  }
  return write('1.21.1', new Vec3(31, 6, 28), ({ x, y, z }) => {
    const isWall = y < 4 && (x === 0 || z === 0 || x === 30 || z === 27)
    return blocksByName[landmarks[[x, y, z]] ?? (y === 0 ? 'stone' : isWall ? 'bricks' : 'air')].defaultState
  })
}

// 200 states in a row, so that indices take two bytes, ending in a block that 1.21.1 lacks.
function row () {
  const { blocksByName } = minecraftData('1.21.4')
  return write('1.21.4', new Vec3(200, 1, 1), ({ x }) =>
    x === 199 ? blocksByName.pale_oak_planks.defaultState : blocksByName.note_block.minStateId + x)
}

async function asVersion3 (bytes) {
  const { Width, Height, Length, DataVersion, Palette, BlockData } = (await nbt.parse(bytes)).parsed.value
  const Blocks = nbt.comp({ Palette, Data: BlockData, BlockEntities: nbt.list(nbt.comp([])) })
  const schematic = nbt.comp({
    Version: nbt.int(3), DataVersion, Width, Height, Length, Offset: nbt.intArray([-3, 0, 7]), Blocks
  })
  return gzipSync(nbt.writeUncompressed(nbt.comp({ Schematic: schematic })))
}

async function main () {
  save('yard-v2.schem', await yard())
  save('yard-v3.schem', await asVersion3(await yard()))
  save('row-v2.schem', await row())
}

main()
