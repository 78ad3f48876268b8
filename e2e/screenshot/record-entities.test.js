const assert = require('node:assert/strict')
const { test } = require('node:test')
const { Motion } = require('./record-entities')

const slide = (x, ticks) => [{ key: 8, value: 0 }, { key: 9, value: ticks }, { key: 11, value: { x, y: 0, z: 0 } }]

test('a display is caught part-way, and turns back from where it was', () => {
  const motion = new Motion([0, 0, 0], 0)
  motion.update(slide(4, 20), 100)
  assert.equal(motion.pose(350).translation[0], 1)
  motion.update(slide(0, 10), 600)
  assert.equal(motion.pose(850).translation[0], 1)
  assert.equal(motion.pose(5000).translation[0], 0)
})

test('a transform sent with the spawn, or without a new start, does not animate', () => {
  const motion = new Motion([0, 0, 0], 0)
  motion.update(slide(4, 20), 1)
  assert.equal(motion.pose(2).translation[0], 4)
  motion.update(slide(8, 20).slice(1), 2000)
  assert.equal(motion.pose(2001).translation[0], 8)
})
