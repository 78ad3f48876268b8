// Builds a mob from one of the viewer's models, in sixteenths of a block. The mob faces north.
import { placed } from './assets.mjs'

const { degToRad } = THREE.MathUtils

// A model's X runs to the mob's left, and its angles are in the client's degrees.
const toWorld = ([x, y, z]) => [-x, y, z]
const minus = (a, b) => a.map((value, i) => value - b[i])

function turned (group, [x, y, z] = [0, 0, 0]) {
  group.rotation.set(degToRad(-x), degToRad(-y), degToRad(z), 'ZYX')
  return group
}

function cubeGeometry ({ size: [w, h, d], uv: [u, v], inflate = 0 }, mirrored, [skinWidth, skinHeight]) {
  const geometry = new THREE.BoxGeometry(...[w, h, d].map(length => length + 2 * inflate))
  // The left, top, width and height of each face's picture, in BoxGeometry's order.
  const faces = [
    [0, d, d, h], [d + w, d, d, h], [d + w, d, -w, -d], [d + 2 * w, 0, -w, d], [2 * d + w, d, w, h], [d, d, w, h]
  ]
  geometry.attributes.uv.set(faces.flatMap(([left, top, width, height]) => [0, 1, 2, 3].flatMap(corner =>
    [(u + left + corner % 2 * width) / skinWidth, 1 - (v + top + (corner >> 1) * height) / skinHeight])))
  return mirrored ? geometry.scale(-1, 1, 1) : geometry
}

// `pose` has a {turn, move} for some bones, by name. Returns the whole mob, and each bone's group by name.
export function buildBones (model, pose, material, disposables) {
  const skinSize = [material.map.image.width, material.map.image.height]
  const pivotOf = name => model.bones.find(bone => bone.name === name)?.pivot ?? [0, 0, 0]
  const bones = {}
  for (const { name, parent, cubes = [], rotation, bind_pose_rotation: ownRotation, mirror, ...bone } of model.bones) {
    const own = turned(new THREE.Group(), ownRotation)
    for (const cube of bone.neverRender ? [] : cubes) {
      const centre = cube.origin.map((corner, i) => corner + cube.size[i] / 2)
      const pivot = cube.pivot ?? centre
      const geometry = cubeGeometry({ inflate: bone.inflate, ...cube }, cube.mirror ?? mirror, skinSize)
      disposables.push(geometry.translate(...toWorld(minus(centre, pivot))))
      own.add(turned(placed(toWorld(minus(pivot, pivotOf(name))), new THREE.Mesh(geometry, material)), cube.rotation))
    }
    const { turn = rotation, move = [0, 0, 0] } = pose[name] ?? {}
    bones[name] = turned(placed(toWorld(minus(pivotOf(name), minus(pivotOf(parent), move))), own), turn)
  }
  const whole = new THREE.Group()
  for (const { name, parent } of model.bones) (bones[parent] ?? whole).add(bones[name])
  return { whole, bones }
}
