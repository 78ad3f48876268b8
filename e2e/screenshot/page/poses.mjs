// How the client bends a mob's bones for its stance. Nothing walks.
const turn = (x, y = 0, z = 0) => ({ turn: [x, y, z] })
const shifted = (x, up, back) => ({ ...turn(x), move: [0, up, back] })

function wolf ({ sitting, begging, angry, tame, pitch }) {
  const tail = angry ? 88 : tame ? 99 : 36
  const head = turn(pitch, 0, begging ? 27 : 0)
  if (!sitting) return { head, body: turn(90), upperBody: shifted(90, 0, -5), tail: turn(tail) }
  const [hind, fore] = [shifted(270, -6.7, -5), shifted(333, -1, 0)]
  const trunk = { body: shifted(45, -4, -2), upperBody: shifted(72, -2, -5), tail: shifted(tail, -9, -2) }
  return { head, ...trunk, leg0: hind, leg1: hind, leg2: fore, leg3: fore }
}

function humanoid ({ pitch, held, offHand, swinging, crouching }) {
  return {
    head: turn(pitch - (crouching ? 29 : 0)),
    body: crouching ? shifted(29, -5, -4) : undefined,
    rightArm: turn(swinging ? -80 : held ? -18 : 0),
    leftArm: turn(offHand ? -18 : 0)
  }
}

const zombie = mob => ({ ...humanoid(mob), rightArm: turn(-80), leftArm: turn(-80) })
const villager = ({ pitch, shakingHead }) =>
  ({ head: shakingHead ? turn(23, 0, 17) : turn(pitch), arms: shifted(-43, -1, -1) })

const spider = () => Object.fromEntries([45, 22, -22, -45].flatMap((sweep, pair) =>
  [[`leg${2 * pair}`, turn(0, sweep, -40)], [`leg${2 * pair + 1}`, turn(0, -sweep, 40)]]))

const POSES = {
  wolf, spider, villager, zombie,
  cave_spider: spider, wandering_trader: villager, witch: villager, husk: zombie, drowned: zombie
}

export const poseOf = mob => (POSES[mob.kind] ?? humanoid)(mob)
