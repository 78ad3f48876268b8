// Cracks, particles and the bobber. A particle is drawn where it could have begun, and does not move.
import { cached, placed, textureOf } from './assets.mjs'

// A picture, a tint and a width in blocks.
const SPECK = ['generic_4', 0xffffff, 0.25]
const PARTICLES = {
  angry_villager: ['angry', 0xffffff, 0.4],
  bubble: ['bubble', 0xffffff, 0.15],
  crit: ['critical_hit', 0xd0c090, 0.22],
  enchanted_hit: ['enchanted_hit', 0x50d0ff, 0.22],
  end_rod: ['glitter_5', 0xffffff, 0.22],
  firework: ['spark_5', 0xffffff, 0.22],
  fishing: ['splash_1', 0xffffff, 0.25],
  flame: ['flame', 0xffffff, 0.25],
  happy_villager: ['glint', 0xffffff, 0.22],
  heart: ['heart', 0xffffff, 0.4],
  large_smoke: ['generic_6', 0x303030, 0.55],
  note: ['note', 0x77d700, 0.4],
  smoke: ['generic_5', 0x303030, 0.22],
  splash: ['splash_1', 0xffffff, 0.3],
  sweep_attack: ['sweep_3', 0xdddddd, 2],
  totem_of_undying: ['glitter_5', 0xb0e030, 0.22],
  wax_off: ['glow', 0xffe6ff, 0.22],
  wax_on: ['glow', 0xe88c14, 0.22]
}
const LINE_PIECES = 16

const crackBox = new THREE.BoxGeometry(1.004, 1.004, 1.004).translate(0.5, 0.5, 0.5)

// The client doubles the product of a crack and the block beneath it.
const crackMaterial = cached(async stage => new THREE.MeshBasicMaterial({
  map: await textureOf(`blocks/destroy_stage_${stage}`),
  alphaTest: 0.1,
  transparent: true,
  blending: THREE.CustomBlending,
  blendSrc: THREE.DstColorFactor,
  blendDst: THREE.SrcColorFactor
}))

export const crackMesh = async ({ position, stage }) =>
  placed(position, new THREE.Mesh(crackBox, await crackMaterial(stage)))

async function spriteOf (picture, color, width) {
  const map = await textureOf(picture)
  const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ map, color, alphaTest: 0.1, transparent: false }))
  sprite.scale.setScalar(width)
  return sprite
}

const gaussian = () => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random())

export async function burstMesh ({ kind, position, spread, count }) {
  const [picture, ...look] = PARTICLES[kind] ?? SPECK
  const sprite = await spriteOf(`particle/${picture}`, ...look)
  const scattered = () => placed(spread.map(deviation => deviation * gaussian()), sprite.clone())
  return placed(position, ...Array.from({ length: count }, scattered))
}

// Where the line leaves the rod of another player or, with none, of the one behind the camera.
function rodTip (owner, camera) {
  if (owner) {
    const turn = new THREE.Euler(0, -THREE.MathUtils.degToRad(owner.yaw), 0)
    return new THREE.Vector3(-0.35, 1.17, 0.8).applyEuler(turn).add(new THREE.Vector3(...owner.position))
  }
  return new THREE.Vector3(0.252 * camera.aspect, -0.048, -0.686).applyEuler(camera.rotation).add(camera.position)
}

export async function bobberMesh ({ position }, owner, camera, disposables) {
  const top = new THREE.Vector3(...position).add(new THREE.Vector3(0, 0.25, 0))
  const span = rodTip(owner, camera).sub(top)
  const geometry = new THREE.BufferGeometry().setFromPoints(Array.from({ length: LINE_PIECES + 1 }, (_, i) => {
    const share = i / LINE_PIECES
    return new THREE.Vector3(span.x * share, span.y * (share * share + share) / 2, span.z * share).add(top)
  }))
  disposables.push(geometry)
  const line = new THREE.Line(geometry, new THREE.LineBasicMaterial({ color: 'black' }))
  return new THREE.Group().add(line, placed(position, await spriteOf('entity/fishing_hook', 0xffffff, 0.5)))
}
