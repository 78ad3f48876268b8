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

function blockMeshes (sections) {
  const group = new THREE.Group()
  for (const { centre, positions, colors, uvs, indices } of sections) {
    const geometry = new THREE.BufferGeometry()
      .setAttribute('position', new THREE.Float32BufferAttribute(positions, 3))
      .setAttribute('color', new THREE.Float32BufferAttribute(colors, 3))
      .setAttribute('uv', new THREE.Float32BufferAttribute(uvs, 2))
      .setIndex(indices)
      .translate(...centre)
    group.add(...materials.map(material => Object.assign(new THREE.Mesh(geometry, material), { renderOrder: -1 })))
  }
  return group
}

export const terrainMesh = cached(async hash => blockMeshes(await json(`/terrain/${hash}`)))
export const blockMesh = cached(async stateId => blockMeshes([await json(`/block/${stateId}`)]))
