// Pictures and meshes, each fetched once.

export function cached (load) {
  const results = new Map()
  return key => {
    if (!results.has(key)) results.set(key, load(key))
    return results.get(key)
  }
}

export const json = async url => (await fetch(url)).json()

// Resolves to null when the viewer has no such picture.
export const image = cached(name => new Promise(resolve => {
  const picture = new Image()
  picture.onload = () => resolve(picture)
  picture.onerror = () => resolve(null)
  picture.src = `/textures/${name}.png`
}))

export function pixelTexture (source) {
  const texture = new THREE.CanvasTexture(source)
  texture.magFilter = texture.minFilter = THREE.NearestFilter
  return texture
}

export function canvasOf (width, height) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  const context = canvas.getContext('2d', { willReadFrequently: true })
  context.imageSmoothingEnabled = false
  return context
}

export const itemLook = cached(async name => {
  const { picture, stateId } = await json(`/item/${name}`)
  const strip = picture && await image(`1.21.1/${picture}`)
  const icon = canvasOf(16, 16)
  icon.fillStyle = 'magenta'
  if (strip) icon.drawImage(strip, 0, 0, strip.width, strip.width, 0, 0, 16, 16)
  else icon.fillRect(0, 0, 16, 16)
  return { icon: icon.canvas, texture: pixelTexture(icon.canvas), stateId }
})

const atlas = Object.assign(pixelTexture(await image('1.21.1')), { flipY: false })
// Opaque texels are drawn first, so that glass and water blend over whatever lies behind them.
const materials = [
  new THREE.MeshBasicMaterial({ map: atlas, vertexColors: true, alphaTest: 0.99 }),
  new THREE.MeshBasicMaterial({
    map: atlas, vertexColors: true, alphaTest: 0.1, transparent: true, depthWrite: false, depthFunc: THREE.LessDepth
  })
]

// Loads a section's triangles, in the layout of mesher.js. Its centre is at the group's origin.
async function loadMesh (url) {
  const bytes = await (await fetch(url)).arrayBuffer()
  const vertices = new Uint32Array(bytes)[0]
  const floats = (start, size) =>
    new THREE.BufferAttribute(new Float32Array(bytes, 4 + 4 * start * vertices, size * vertices), size)
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', floats(0, 3))
    .setAttribute('color', floats(3, 3))
    .setAttribute('uv', floats(6, 2))
    .setIndex(new THREE.BufferAttribute(new Uint32Array(bytes, 4 + 32 * vertices), 1))
  const meshes = materials.map(material => Object.assign(new THREE.Mesh(geometry, material), { renderOrder: -1 }))
  return new THREE.Group().add(...meshes)
}

// Puts objects in a group at a place.
export function placed (position, ...objects) {
  const group = new THREE.Group().add(...objects)
  group.position.set(...position)
  return group
}

const sectionMesh = cached(hash => loadMesh(`/section/${hash}`))
const loneBlock = cached(stateId => loadMesh(`/block/${stateId}`))

export const placedSection = async ({ centre, hash }) => placed(centre, (await sectionMesh(hash)).clone())
// A block from (0, 0, 0) to (1, 1, 1).
export const blockMesh = async stateId => new THREE.Group().add(placed([8, 8, 8], (await loneBlock(stateId)).clone()))
export const textureOf = cached(async name => pixelTexture(await image(`1.21.1/${name}`)))
