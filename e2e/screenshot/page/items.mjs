// Items, as the client sizes and turns them in each place that they are shown.
import { blockMesh, cached, itemLook, placed } from './assets.mjs'

// Each is a rotation in degrees, a translation in sixteenths, and a scale.
const AS_IT_IS = [[0, 0, 0], [0, 0, 0], 1]
const FLAT = {
  ground: [[0, 0, 0], [0, 2, 0], 0.5],
  fixed: [[0, 180, 0], [0, 0, 0], 1],
  hand: [[0, 0, 0], [0, 3, 1], 0.55],
  ownHand: [[0, -90, 25], [1.13, 3.2, 1.13], 0.68]
}
const TOOL = { ...FLAT, hand: [[0, -90, 55], [0, 4, 0.5], 0.85] }
const ROD = { ...FLAT, hand: [[0, 90, 55], [0, 4, 2.5], 0.85], ownHand: [[0, 90, 25], [0, 1.6, 0.8], 0.68] }
const BLOCK = {
  gui: [[30, 225, 0], [0, 0, 0], 0.625],
  ground: [[0, 0, 0], [0, 3, 0], 0.25],
  fixed: [[0, 0, 0], [0, 0, 0], 0.5],
  hand: [[75, 45, 0], [0, 2.5, 0], 0.375],
  ownHand: [[0, 45, 0], [0, 0, 0], 0.4]
}
const LAYERS = 7

const square = new THREE.PlaneGeometry(1, 1)

// A flat item is a sixteenth thick, which a pile of pictures stands in for.
const flatMesh = cached(async item => {
  const { texture } = await itemLook(item)
  const material = new THREE.MeshBasicMaterial({ map: texture, alphaTest: 0.1, side: THREE.DoubleSide })
  const layer = (_, i) => new THREE.Mesh(square, material).translateZ((i / (LAYERS - 1) - 0.5) / 16)
  return new THREE.Group().add(...Array.from({ length: LAYERS }, layer))
})

function flatTransforms (item) {
  if (item.endsWith('fishing_rod') || item.endsWith('_on_a_stick')) return ROD
  return /_(sword|pickaxe|axe|shovel|hoe|rod)$|^(stick|bone|mace)$/.test(item) ? TOOL : FLAT
}

// `context` is a key of the tables above, or undefined for none.
export async function itemMesh (item, context) {
  if (!item || item === 'air') return new THREE.Group()
  const { stateId } = await itemLook(item)
  const isFlat = stateId === undefined
  const [rotation, translation, scale] = (isFlat ? flatTransforms(item) : BLOCK)[context] ?? AS_IT_IS
  const centred = isFlat ? (await flatMesh(item)).clone() : placed([-0.5, -0.5, -0.5], await blockMesh(stateId))
  const model = placed(translation.map(sixteenths => sixteenths / 16), centred)
  model.rotation.set(...rotation.map(THREE.MathUtils.degToRad))
  model.scale.setScalar(scale)
  return new THREE.Group().add(model)
}

// A dropped item spins. It is caught at the middle of its bob, nearly facing the camera.
export async function droppedMesh ({ item, position }, camera) {
  return placed(position, await itemMesh(item, 'ground')).translateY(0.22).rotateY(camera.rotation.y + 0.5)
}
