// Players and animals, in the viewer's models. Every player has the default
// skin, and a species that the viewer lacks is a box of its size.
/* global Entity, entityModels, entityLoader */
import { cached, image, json, pixelTexture } from './assets.mjs'
import { textMesh } from './displays.mjs'

const SKINS = { villager: 'textures/entity/villager/villager' }

Object.assign(entityModels, await json('/entity/entities.json'))

const skinOf = cached(async kind => {
  const model = entityModels[kind]
  if (!model) return null
  // The viewer draws nothing for a species whose skins are all variants.
  const name = SKINS[kind] ?? model.textures.default ?? Object.values(model.textures)[0]
  model.textures.default = name
  model.geometry = { default: model.geometry.default ?? Object.values(model.geometry)[0] }
  const picture = await image(name.replace('textures', '1.16.4'))
  return picture && pixelTexture(picture)
})

export async function bodyMesh ({ kind, position, yaw, width, height, label }, camera, disposables) {
  const skin = await skinOf(kind)
  entityLoader.load = (_, use) => use(skin)
  const body = skin
    ? new Entity('1.16.4', kind).mesh
    : new THREE.Mesh(
      new THREE.BoxGeometry(width, height, width).translate(0, height / 2, 0),
      new THREE.MeshLambertMaterial({ color: 'tan' })
    )
  body.rotation.y = Math.PI - THREE.MathUtils.degToRad(yaw)
  body.traverse(part => {
    if (!part.isMesh) return
    part.material.transparent = false
    disposables.push(part.geometry)
  })

  const style = { text: label, lineWidth: Infinity, flags: 0, background: [0, 0, 0, 0.25], opacity: 1 }
  const tag = textMesh(style, disposables)
  tag.position.y = height + 0.275
  tag.quaternion.copy(camera.quaternion)

  const placed = new THREE.Group().add(body, tag)
  placed.position.set(...position)
  return placed
}
