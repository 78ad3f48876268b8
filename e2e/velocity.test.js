const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { Player, join, VERSIONS } = require('./harness/player')
const { serve } = require('./harness/server')
const { velocity } = require('./harness/velocity')

const SECRET = 'k3JqT9vWx2Lm'
const CONFIG = 'server: {auth: velocity, velocity-secret-file: forwarding.secret, hub: survival, log: {level: debug}}'
const FILES = { 'forwarding.secret': `${SECRET}\r\n` }
const account = {
  address: '192.0.2.7',
  uuid: '5f0e3c1a-7b42-4d69-9a58-0c2d4e6f8a1b',
  properties: [{
    name: 'textures',
    value: Buffer.from('{"textures":{}}').toString('base64'),
    signature: 'c2lnbmVk'.repeat(40)
  }]
}

for (const version of VERSIONS) {
  describe(`behind a proxy, on ${version}`, () => {
    it('admits the forwarded account, and sends it back by /hub, the exit and the compass', async t => {
      const server = await serve(t, CONFIG, FILES)
      const proxy = await velocity(t, { port: server.port, secret: SECRET, account, version })
      const ada = new Player(t, proxy.port, 'Ada', version)
      const listed = []
      ada.bot._client.on('player_info', ({ data }) => listed.push(...data))
      await ada.arrives()
      const own = listed.find(entry => entry.player?.name === 'Ada')
      assert.equal(own.uuid, account.uuid)
      const signed = properties => properties.map(({ value, signature }) => [value, signature])
      assert.deepEqual(signed(own.player.properties), signed(account.properties))

      const asked = times => ada.until(() => proxy.messages.length >= times, 'a Connect message')
      ada.bot.chat('/hub')
      await asked(1)
      await ada.bot.activateEntity(ada.under(/^Exit/))
      await asked(2)
      ada.bot.setQuickBarSlot(8)
      await ada.use('compass')
      await asked(3)
      assert.deepEqual(proxy.messages, Array(3).fill(['Connect', 'survival']))

      await server.stop()
      const { stdout, stderr } = await server.run('check')
      assert.ok(!(server.log + stdout + stderr).includes(SECRET), 'the secret was printed')
    })

    it('refuses a wrong secret and a direct connection, and names the likely mistake', async t => {
      const server = await serve(t, CONFIG, FILES)
      const proxy = await velocity(t, { port: server.port, secret: 'another secret', account, version })
      assert.match(await new Player(t, proxy.port, 'Ada', version).leaves(), /kicked.*same secret.*forwarding\.secret/s)
      const direct = new Player(t, server.port, 'Ada', version)
      assert.match(await direct.leaves(), /kicked.*main address.*player-info-forwarding-mode/s)
      await server.stop()
    })

    it('has no hub to go to unless one is named', async t => {
      const server = await serve(t, CONFIG.replace('hub: survival, ', ''), FILES)
      const proxy = await velocity(t, { port: server.port, secret: SECRET, account, version })
      const ada = await join(t, proxy.port, 'Ada', version)
      ada.bot.chat('/hub')
      await ada.hears(/no hub/)
      assert.deepEqual(proxy.messages, [])
    })
  })
}
