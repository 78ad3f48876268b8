import { canvasOf, terrainMesh } from './assets.mjs'
import { bodyMesh } from './bodies.mjs'
import { displayMesh } from './displays.mjs'
import { drawHud } from './hud.mjs'

const FIELD_OF_VIEW = 70
const SKY = '#8fb4ff'

const { degToRad } = THREE.MathUtils
const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true })

// Draws a snapshot, and returns it as a PNG data URL.
export async function draw ({ width, height, camera: eye, terrain, entities, hud }) {
  const camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, width / height, 0.1, 512)
  camera.position.set(eye.x, eye.y, eye.z)
  camera.rotation.set(-degToRad(eye.pitch), Math.PI - degToRad(eye.yaw), 0, 'YXZ')

  const scene = new THREE.Scene()
  scene.background = new THREE.Color(SKY)
  scene.add(new THREE.HemisphereLight(0xffffff, 0x999999), await terrainMesh(terrain))
  const disposables = []
  for (const entity of entities) {
    scene.add(await (entity.kind.endsWith('_display') ? displayMesh : bodyMesh)(entity, camera, disposables))
  }
  renderer.setSize(width, height, false)
  renderer.render(scene, camera)

  const picture = canvasOf(width, height)
  picture.drawImage(renderer.domElement, 0, 0)
  for (const disposable of disposables) disposable.dispose()
  if (hud) await drawHud(picture, hud)
  return picture.canvas.toDataURL('image/png')
}
