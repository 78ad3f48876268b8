import { canvasOf, placedSection } from './assets.mjs'
import { bodyMesh } from './bodies.mjs'
import { displayMesh } from './displays.mjs'
import { bobberMesh, burstMesh, crackMesh } from './effects.mjs'
import { handsScene } from './hands.mjs'
import { drawHud } from './hud.mjs'
import { droppedMesh } from './items.mjs'

const FIELD_OF_VIEW = 70
const SKY = '#8fb4ff'

const { degToRad } = THREE.MathUtils
const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true })
renderer.autoClear = false

// Draws a snapshot, and returns it as a PNG data URL.
export async function draw ({ width, height, camera: eye, sections, entities, effects, hands, hud }) {
  const camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, width / height, 0.1, 512)
  camera.position.set(eye.x, eye.y, eye.z)
  camera.rotation.set(-degToRad(eye.pitch), Math.PI - degToRad(eye.yaw), 0, 'YXZ')

  const scene = new THREE.Scene()
  scene.background = new THREE.Color(SKY)
  const disposables = []
  function entityMesh (entity) {
    if (entity.kind === 'item') return droppedMesh(entity, camera)
    if (entity.kind !== 'fishing_bobber') {
      return (entity.kind.endsWith('_display') ? displayMesh : bodyMesh)(entity, camera, disposables)
    }
    return bobberMesh(entity, entities.find(other => other.id === entity.owner), camera, disposables)
  }
  scene.add(new THREE.HemisphereLight(0xffffff, 0x999999), ...await Promise.all([
    ...sections.map(placedSection), ...entities.map(entityMesh), ...effects.cracks.map(crackMesh),
    ...effects.bursts.map(burstMesh)
  ]))
  renderer.setSize(width, height, false)
  renderer.clear()
  renderer.render(scene, camera)
  if (hands) {
    const held = await handsScene(hands, disposables)
    renderer.clearDepth()
    renderer.render(held, new THREE.PerspectiveCamera(FIELD_OF_VIEW, width / height, 0.05, 10))
  }

  const picture = canvasOf(width, height)
  picture.drawImage(renderer.domElement, 0, 0)
  for (const disposable of disposables) disposable.dispose()
  if (hud) await drawHud(picture, hud)
  return picture.canvas.toDataURL('image/png')
}
