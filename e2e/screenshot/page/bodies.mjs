// Players and animals, in the viewer's models. A species that the viewer lacks is a box of its size.
import { cached, canvasOf, image, json, pixelTexture, placed } from './assets.mjs'
import { buildBones } from './bones.mjs'
import { textMesh } from './displays.mjs'
import { itemMesh } from './items.mjs'
import { poseOf } from './poses.mjs'

const DEFAULT_SKINS = ['alex', 'ari', 'efe', 'kai', 'makena', 'noor', 'steve', 'sunny', 'zuri']
const HURT_TINT = 0xff8080

const { degToRad } = THREE.MathUtils
const models = await json('/entity/entities.json')

// The viewer has no allay. This is its head, body and wings.
const allayWing = side => ({
  name: `wing${side}`, pivot: [0, 4, 1], rotation: [0, 45 * side, 0],
  cubes: [{ origin: [0, -2, 1], size: [0, 5, 8], uv: [16, 14] }]
})
const allayBones = [
  { name: 'head', pivot: [0, 4, 0], cubes: [{ origin: [-2.5, 4, -2.5], size: [5, 5, 5], uv: [0, 0] }] },
  { name: 'body', cubes: [{ origin: [-1.5, 0, -1], size: [3, 4, 2], uv: [0, 10] }] }, allayWing(1), allayWing(-1)
]
models.allay = { geometry: { default: { bones: allayBones } } }

// The pictures that make a mob's skin, from the lowest.
function layersOf ({ kind, uuid, tame, angry }) {
  if (kind === 'villager') return ['1.21.1/entity/villager/villager', '1.21.1/entity/villager/type/plains']
  if (kind === 'allay') return ['1.21.1/entity/allay/allay']
  if (kind === 'wolf') return [`1.21.1/entity/wolf/wolf${tame ? '_tame' : angry ? '_angry' : ''}`]
  if (kind === 'player') {
    const hash = uuid.replaceAll('-', '').match(/.{8}/g).reduce((folded, word) => folded ^ parseInt(word, 16), 0)
    return [`1.21.1/entity/player/wide/${DEFAULT_SKINS.at(hash % DEFAULT_SKINS.length)}`]
  }
  const textures = models[kind].textures
  return [(textures.default ?? Object.values(textures)[0]).replace('textures', '1.16.4')]
}

const skinOf = cached(async names => {
  const layers = await Promise.all(names.split(',').map(image))
  if (!layers[0]) return null
  const context = canvasOf(layers[0].width, layers[0].height)
  for (const layer of layers) context.drawImage(layer, 0, 0)
  return pixelTexture(context.canvas)
})

// `side` is 1 for the right arm, and -1 for the left.
async function hold (arm, item, side) {
  const grip = placed([side, -10, -2], await itemMesh(item, 'hand'))
  grip.rotation.x = -Math.PI / 2
  grip.scale.set(16 * side, 16, 16)
  arm?.add(grip)
}

async function modelMesh (mob, disposables) {
  const map = models[mob.kind] && await skinOf(String(layersOf(mob)))
  if (!map) {
    const box = new THREE.BoxGeometry(mob.width, mob.height, mob.width).translate(0, mob.height / 2, 0)
    disposables.push(box)
    return new THREE.Mesh(box, new THREE.MeshLambertMaterial({ color: 'tan' }))
  }
  const color = mob.hurt ? HURT_TINT : 0xffffff
  const material = new THREE.MeshLambertMaterial({ map, color, alphaTest: 0.1, side: THREE.DoubleSide })
  const [geometry] = Object.values(models[mob.kind].geometry)
  const { whole, bones } = buildBones(geometry, poseOf(mob), material, disposables)
  await hold(bones.rightArm, mob.held, 1)
  await hold(bones.leftArm, mob.offHand, -1)
  whole.scale.setScalar((/^(player|villager)$/.test(mob.kind) ? 15 / 16 : 1) / 16)
  return whole
}

export async function bodyMesh (mob, camera, disposables) {
  const body = await modelMesh(mob, disposables)
  if (mob.lying) body.rotateY(degToRad(mob.yaw)).rotateZ(Math.PI / 2).rotateY(-Math.PI / 2)
  else body.rotateY(Math.PI - degToRad(mob.yaw)).rotateZ(mob.fallen * Math.PI / 2)

  const style = { text: mob.label, lineWidth: Infinity, flags: 0, background: [0, 0, 0, 0.25], opacity: 1 }
  const tag = textMesh(style, disposables)
  tag.position.y = mob.height + 0.275
  tag.quaternion.copy(camera.quaternion)
  return placed(mob.position, body, tag)
}
