package testclient

import (
	"bytes"
	"slices"
)

// Codes of player_action, as 777 numbers them. Older versions lack faceChanged.
const (
	startDig = iota
	faceChanged
	abortDig
	finishDig
	dropStack
	dropItem
	releaseItem
	swapHands
)

// digging is the state of the left button.
type digging struct {
	active bool
	// block and tool outlast the dig, so a held button that comes back to the block swings without a new start.
	block    blockPos
	face     int
	tool     fields
	progress float64
	// missTicks follow a click on nothing, and restTicks a finished dig.
	missTicks, restTicks int
}

func (c *Client) playerAction(code int, block blockPos, face, sequence int) {
	code -= bit(c.version < v777 && code > faceChanged)
	c.send("player_action", fields{}.varInt(code).blockPos(block).u8(face).varInt(sequence))
}

// pressAttack reports whether it broke a block.
func (c *Client) pressAttack(t target) (broke bool) {
	d := &c.controls.digging
	switch {
	case d.missTicks > 0:
		return false
	case t.entity != nil:
		c.attack(t.entity)
	case t.onBlock:
		c.startDigging(t)
		broke = isAir(c.stateAt(t.block).Name)
	default:
		d.missTicks = 10
	}
	c.punch()
	return broke
}

// holdAttack follows the presses of every tick.
func (c *Client) holdAttack(held bool) {
	d := &c.controls.digging
	if !held {
		d.missTicks = 0
	}
	if d.missTicks > 0 {
		d.missTicks--
		return
	}
	var t target
	if held {
		t = c.crosshair()
	}
	if t.onBlock {
		if c.continueDigging(t) {
			c.punch()
		}
	} else if d.active {
		const down = 0
		c.playerAction(abortDig, d.block, down, 0)
		d.active, d.progress = false, 0
	}
}

func (c *Client) mayBreak(p blockPos) bool {
	return c.player.gameMode != "adventure" || slices.Contains(c.inventory.held().CanBreak, c.stateAt(p).Name)
}

func (c *Client) isLastDug(p blockPos) bool {
	d := &c.controls.digging
	return p == d.block && bytes.Equal(d.tool, c.inventory.held().whole)
}

// digRate is the share of a block that one tick digs, whatever the tool. With no hardness and no speed it is NaN.
func (c *Client) digRate(p blockPos) float64 {
	if hardness := c.stateAt(p).hardness; hardness >= 0 {
		return c.attribute("block_break_speed", 1) / hardness / 30
	}
	return 0
}

// startDigging reports whether the block may be dug. One that may not leaves an earlier dig as it is.
func (c *Client) startDigging(t target) bool {
	d := &c.controls.digging
	if !c.mayBreak(t.block) {
		return false
	}
	if d.active && c.isLastDug(t.block) {
		return true
	}
	if d.active {
		c.playerAction(abortDig, d.block, t.face, 0)
	}
	sequence := c.level.nextSequence()
	if state := c.stateAt(t.block); isA(state.Name, "redstone_ore") {
		c.predict(t.block, c.tables.with(state, "lit", "true").State)
	}
	if c.digRate(t.block) >= 1 {
		c.predict(t.block, airState)
	} else {
		d.active, d.block, d.face, d.tool, d.progress = true, t.block, t.face, c.inventory.held().whole, 0
	}
	c.playerAction(startDig, t.block, t.face, sequence)
	return true
}

// continueDigging reports whether the arm swings.
func (c *Client) continueDigging(t target) bool {
	d := &c.controls.digging
	c.reportSlot()
	switch {
	case d.restTicks > 0:
		d.restTicks--
		return true
	case !c.isLastDug(t.block):
		return c.startDigging(t)
	}
	if d.progress += c.digRate(t.block); d.progress >= 1 {
		d.active, d.progress, d.restTicks = false, 0, 5
		sequence := c.level.nextSequence()
		if c.mayBreak(t.block) {
			c.predict(t.block, airState)
		}
		c.playerAction(finishDig, t.block, t.face, sequence)
	} else if c.version >= v777 && t.face != d.face {
		d.face = t.face
		c.playerAction(faceChanged, t.block, t.face, 0)
	}
	return true
}

// punch is a swing of the left button.
func (c *Client) punch() {
	if c.version >= v777 {
		c.send("punch", nil)
	}
	c.swing()
}
