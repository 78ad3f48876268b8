// Display entities, placed by the client's rules.
import { blockMesh, canvasOf, pixelTexture } from './assets.mjs'
import { widthOf, wrap, write } from './font.mjs'
import { itemMesh } from './items.mjs'

const PIXEL = 0.025 // blocks
const LINE = 10 // pixels
const FAINTEST = 0.1 // the client discards anything more transparent
const SHADOW = 1
const SEE_THROUGH = 2
const DEFAULT_BACKGROUND = 4
const ALIGN_LEFT = 8
const ALIGN_RIGHT = 16
const ITEM_CONTEXTS = { 6: 'gui', 7: 'ground', 8: 'fixed' }

const { degToRad } = THREE.MathUtils
const square = new THREE.PlaneGeometry(1, 1)

export function textMesh ({ text, lineWidth, flags, background, opacity }, disposables) {
  const lines = wrap(text, lineWidth)
  const width = Math.max(...lines.map(widthOf))
  const height = lines.length * LINE + 1 // later clients drop this extra pixel
  const group = new THREE.Group()
  if (width === 0) return group

  function addQuad (alpha, options) {
    if (alpha < FAINTEST) return
    const seeThrough = Boolean(flags & SEE_THROUGH)
    const transparent = alpha < 1 || seeThrough
    const material = new THREE.MeshBasicMaterial({
      opacity: alpha, transparent, depthWrite: !transparent, depthTest: !seeThrough, ...options
    })
    const quad = new THREE.Mesh(square, material)
    quad.scale.set((width + 1) * PIXEL, height * PIXEL, 1)
    quad.position.set(PIXEL / 2, height * PIXEL / 2, options.map ? 0.01 * PIXEL : 0)
    group.add(quad)
  }

  const [red, green, blue, alpha] = flags & DEFAULT_BACKGROUND ? [0, 0, 0, 0.25] : background
  addQuad(alpha, { color: new THREE.Color(red, green, blue) })
  if (text.every(run => run.text.trim() === '')) return group

  const sharpness = 4
  const context = canvasOf((width + 1) * sharpness, height * sharpness)
  context.scale(sharpness, sharpness)
  const alignment = flags & ALIGN_LEFT ? 0 : flags & ALIGN_RIGHT ? 1 : 0.5
  lines.forEach((line, i) => {
    write(context, line, 1 + (width - widthOf(line)) * alignment, 1 + i * LINE, flags & SHADOW)
  })
  const map = pixelTexture(context.canvas)
  disposables.push(map)
  addQuad(opacity, {
    map, alphaTest: opacity / 2, polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -2
  })
  return group
}

export async function displayMesh (display, camera, disposables) {
  const content = await {
    text_display: () => textMesh(display, disposables),
    item_display: async () => (await itemMesh(display.item, ITEM_CONTEXTS[display.context])).rotateY(Math.PI),
    block_display: () => blockMesh(display.stateId)
  }[display.kind]()

  const transformed = new THREE.Group().add(content)
  transformed.matrixAutoUpdate = false
  transformed.matrix
    .compose(
      new THREE.Vector3(...display.translation),
      new THREE.Quaternion(...display.left),
      new THREE.Vector3(...display.scale)
    )
    .multiply(new THREE.Matrix4().makeRotationFromQuaternion(new THREE.Quaternion(...display.right)))

  // Billboard bit 1 turns with the camera's yaw, and bit 2 with its pitch.
  const placed = new THREE.Group().add(transformed)
  placed.position.set(...display.position)
  placed.rotation.set(
    display.billboard & 2 ? camera.rotation.x : degToRad(display.pitch),
    display.billboard & 1 ? camera.rotation.y : -degToRad(display.yaw), 0, 'YXZ')
  return placed
}
