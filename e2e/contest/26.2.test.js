const assert = require('node:assert/strict')
const { test } = require('node:test')
const { VERSION, findData, teach, claimCorePack } = require('../harness/teach-26.2')

const folder = findData()
if (folder) {
  teach(folder)
  const { Player } = require('../harness/player')
  require('./play')(VERSION, class extends Player {
    constructor (...args) {
      super(...args)
      claimCorePack(this.bot._client)
    }
  })
} else {
  const why = "26.2's layouts are missing: see docs/dev/testing.md, and set E2E_PROTOCOL_DATA"
  test(`a whole contest is played on ${VERSION}`, { skip: process.env.CI !== 'true' && why }, () => assert.fail(why))
}
