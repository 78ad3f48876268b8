// prismarine-viewer's block models, corrected where they differ much from the client's.

// The viewer skips every block whose name contains "air", which includes stairs.
const viewerName = name => name.replace('stairs', 'steps')
const models = Object.fromEntries(Object.entries(require('prismarine-viewer/public/blocksStates/1.21.1.json'))
  .map(([name, model]) => [viewerName(name), model]))

const variantsOf = name => Object.values(models[name].variants).flat()
const textureOf = name => variantsOf(name)[0].model.textures.particle
const facesOf = name => variantsOf(name).flatMap(({ model }) => model.elements).flatMap(box => Object.values(box.faces))

// It tints these green.
for (const face of facesOf('cherry_leaves')) delete face.tintindex
for (const face of facesOf('water_cauldron').filter(face => face.tintindex === 0)) {
  delete face.tintindex
  face.texture = textureOf('blue_ice')
}

// Adds a box, in sixteenths, with the texture of another block. It stands in for what a block entity draws.
function addBox (name, like, from, to) {
  const faces = ['up', 'down', 'north', 'south', 'east', 'west'].map(side => [side, { texture: textureOf(like) }])
  for (const { model } of variantsOf(name)) model.elements.push({ from, to, faces: Object.fromEntries(faces) })
}

addBox('bell', 'gold_block', [5, 6, 5], [11, 13, 11])
addBox('bell', 'gold_block', [4, 4, 4], [12, 6, 12])
addBox('chest', 'barrel', [1, 0, 1], [15, 14, 15])
addBox('decorated_pot', 'terracotta', [1, 0, 1], [15, 16, 15])
for (const name of Object.keys(models).filter(name => name.endsWith('_bed'))) {
  addBox(name, name.replace('_bed', '_wool'), [0, 5, 0], [16, 9, 16])
  addBox(name, 'oak_planks', [0, 2, 0], [16, 5, 16])
}

module.exports = { models, viewerName }
