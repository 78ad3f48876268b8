package testclient

import "time"

// tickLoop does all the writing, and ticks.
func (c *Client) tickLoop() {
	timer := time.NewTimer(Tick)
	defer timer.Stop()
	var writing fields
	for armed, ticked := true, false; ; ticked = false {
		select {
		case <-timer.C:
			armed, ticked = false, true
		case <-c.wake:
		case <-c.done:
			return
		}
		c.mu.Lock()
		if ticked && (c.level.entered || c.hasInput()) {
			c.tick()
		}
		select {
		case <-c.wake: // what it announces is being written now
		default:
		}
		writing, c.outbox = c.outbox, writing[:0]
		closing, idle := c.closedByTest, c.options.Quiet && !c.hasInput()
		c.mu.Unlock()
		if len(writing) > 0 {
			_, _ = c.socket.conn.Write(writing) // the reader sees the connection end, and the reason
		}
		if closing {
			c.socket.conn.Close()
			return
		}
		if !armed && !idle {
			timer.Reset(time.Until(c.controls.nextTick()))
			armed = true
		}
	}
}

// hasInput reports whether the next tick has anything to send besides its end marker.
func (c *Client) hasInput() bool {
	k := &c.controls
	return k.held|k.tapped != k.reportedKeys || k.tapped != 0 || k.walking || k.useDelay > 0 ||
		k.digging.active || k.digging.missTicks > 0 || len(k.clicks)+len(k.slots)+k.swaps+k.drops > 0 ||
		k.reportedSlot != c.inventory.selected || c.player.yaw != k.reported.yaw ||
		c.player.pitch != k.reported.pitch || c.player.vehicle == nil && c.hasMoved()
}

func (c *Client) hasMoved() bool {
	const leastMove = 2e-4
	return c.player.position.Sub(c.controls.reported.position).Len() > leastMove
}

// tick sends one tick's packets in the real client's order.
func (c *Client) tick() {
	if c.options.Quiet && !c.hasInput() {
		return
	}
	k := &c.controls
	k.useDelay = max(0, k.useDelay-1)
	c.reportSlot()
	keys := k.held | k.tapped
	if c.inventory.menu == nil {
		c.readPresses(keys)
	} else {
		keys, k.held = 0, 0
	}
	k.tapped, k.clicks, k.slots, k.swaps, k.drops = 0, k.clicks[:0], k.slots[:0], 0, 0
	if c.options.Physics {
		c.tickEntities()
		keys |= c.followDestination()
	}
	c.reportMovement(keys &^ (Use | Attack))
	if c.version >= v768 {
		c.send("client_tick_end", nil)
	}
}

func (c *Client) reportSlot() {
	if k := &c.controls; k.reportedSlot != c.inventory.selected {
		k.reportedSlot = c.inventory.selected
		c.send("set_carried_item", fields{}.i16(k.reportedSlot))
	}
}

func (c *Client) readPresses(keys Key) {
	k := &c.controls
	for _, slot := range k.slots {
		c.inventory.selected = slot
	}
	for range k.swaps {
		c.playerAction(swapHands, blockPos{}, 0, 0)
	}
	for range k.drops {
		c.playerAction(dropItem, blockPos{}, 0, 0)
		if held := c.inventory.held(); held.Count > 0 {
			if held.Count--; held.Count == 0 {
				*held = stack{}
			}
			c.swing()
		}
	}
	broke := false
	for _, pressed := range k.clicks {
		if pressed.button == Left {
			broke = c.pressAttack(c.aim(pressed)) || broke
		}
	}
	for _, pressed := range k.clicks {
		if pressed.button == Right {
			c.use(c.aim(pressed))
		}
	}
	if keys&Use != 0 && k.useDelay == 0 {
		c.use(c.crosshair())
	}
	c.holdAttack(keys&Attack != 0 && !broke)
}

// swing is the arm moving as a side effect, which 777 no longer reports.
func (c *Client) swing() {
	if c.version < v777 {
		c.send("swing", fields{mainHand})
	}
}

func (c *Client) reportMovement(keys Key) {
	k, p := &c.controls, &c.player
	changed := keys ^ k.reportedKeys
	k.reportedKeys = keys
	if c.version >= v768 && c.version < v771 {
		c.reportSneak(keys&Sneak != 0)
	}
	if c.version >= v768 && changed != 0 {
		c.send("player_input", fields{}.u8(int(keys)))
	}
	if p.vehicle != nil {
		k.walking = false
		c.sendMove(false, true)
		if c.version < v768 {
			c.steer(keys)
		}
		return
	}
	if c.options.Physics {
		c.walk(keys)
	} else if k.walking {
		const stride = 0.2158
		p.position = p.position.towards(k.destination, stride/k.destination.Sub(p.position).Len())
		k.walking = p.position != k.destination
	}
	c.reportGait(keys&Sneak != 0)
	const reminder = 20 // ticks
	k.sincePosition++
	moved := c.hasMoved() || p.placed && k.sincePosition >= reminder
	turned := p.yaw != k.reported.yaw || p.pitch != k.reported.pitch
	if moved || turned || c.options.Physics && c.moveFlags() != k.reportedFlags {
		c.sendMove(moved, turned)
	}
}

// reportGait sends the changes that a player_command carries.
func (c *Client) reportGait(sneaking bool) {
	k, p := &c.controls, &c.player
	if p.sprinting != k.reportedSprint {
		k.reportedSprint = p.sprinting
		c.playerCommand(1 + 2*bit(c.version < v771) + bit(!p.sprinting))
	}
	if c.version < v768 {
		c.reportSneak(sneaking)
	}
}

func (c *Client) reportSneak(sneaking bool) {
	if k := &c.controls; sneaking != k.reportedSneak {
		k.reportedSneak = sneaking
		c.playerCommand(bit(!sneaking))
	}
}

func (c *Client) playerCommand(code int) {
	c.send("player_command", fields{}.varInt(c.player.id).varInt(code).varInt(0))
}

// steer is how a seated 767 client reports its keys: as forces, so opposite keys cancel.
func (c *Client) steer(keys Key) {
	down := func(key Key) int { return bit(keys&key != 0) }
	const force = 0.98
	sideways, forward := force*float64(down(A)-down(D)), force*float64(down(W)-down(S))
	c.send("player_input", fields{}.f32(sideways).f32(forward).u8(down(Space)|down(Sneak)<<1))
}
