// What the player holds, in the camera's own coordinates. Arms are not drawn.
import { canvasOf, image, pixelTexture, placed } from './assets.mjs'
import { itemMesh } from './items.mjs'

const SIDE = 128
const BORDER = 7
const MAP_BLOCKS = 0.38
const SHADES = [180, 220, 255, 135]
// The bases that the server uses. Any other is drawn magenta.
const BASES = {
  1: 0x7fb238, 2: 0xf7e9a3, 4: 0xff0000, 7: 0x007c00, 8: 0xffffff, 11: 0x707070,
  12: 0x4040ff, 29: 0x191919, 30: 0xfaee4d
}

// This is the small map, as it is held when the other hand is full. `side` is 1 for the right, or -1.
async function mapMesh ({ pixels, arrow }, side, disposables) {
  const [whole, sharpness] = [SIDE + 2 * BORDER, 2]
  const context = canvasOf(whole * sharpness, whole * sharpness)
  context.scale(sharpness, sharpness)
  context.drawImage(await image('1.21.1/map/map_background'), 0, 0, whole, whole)
  context.translate(BORDER, BORDER)
  pixels.forEach((pixel, i) => {
    if (pixel < SHADES.length) return
    const channels = [16, 8, 0].map(shift => ((BASES[pixel >> 2] ?? 0xff00ff) >> shift & 255) * SHADES[pixel & 3] / 255)
    context.fillStyle = `rgb(${channels})`
    context.fillRect(i % SIDE, Math.floor(i / SIDE), 1, 1)
  })
  if (arrow) {
    context.translate(arrow.x, arrow.y)
    context.rotate(THREE.MathUtils.degToRad(arrow.yaw + 180))
    context.drawImage(await image('1.21.1/map/decorations/player'), -4.5, -3.5, 8, 8)
  }
  const size = MAP_BLOCKS * whole / SIDE
  const [map, geometry] = [pixelTexture(context.canvas), new THREE.PlaneGeometry(size, size)]
  disposables.push(map, geometry)
  const material = new THREE.MeshBasicMaterial({ map, alphaTest: 0.1 })
  return placed([0.635 * side, -0.205, -0.75], new THREE.Mesh(geometry, material))
}

export async function handsScene ({ held, offHand, map }, disposables) {
  async function inHand (item, side) {
    if (item === 'filled_map') return mapMesh(map, side, disposables)
    const hand = placed([0.56 * side, -0.52, -0.72], await itemMesh(item, 'ownHand'))
    hand.scale.x = side
    return hand
  }
  return new THREE.Scene().add(await inHand(held, 1), await inHand(offHand, -1))
}
