package testclient

import "strconv"

const (
	mainHand = 0
	offHand  = 1
)

// aim is what a click hits.
func (c *Client) aim(k click) target {
	if k.entity == nil {
		return c.crosshair()
	}
	t, _ := c.aimAt(k.entity)
	return t
}

// use is a right click. Each hand tries what the crosshair is on and then its item, until one does something.
func (c *Client) use(t target) {
	if c.controls.digging.active {
		return
	}
	c.controls.useDelay = 4
	c.reportSlot()
	for hand, held := range c.inventory.hands() {
		if t.entity != nil && c.interact(t, hand) || t.onBlock && c.useBlock(t, hand) {
			return
		}
		if held.Count > 0 {
			body := fields{}.varInt(hand).varInt(c.level.nextSequence()).f32(c.player.yaw).f32(c.player.pitch)
			c.send("use_item", body)
		}
		if held.Type == "fishing_rod" && hand == mainHand {
			c.swing()
			return
		}
	}
}

// useBlock reports whether the block uses up the click.
func (c *Client) useBlock(t target, hand int) bool {
	body := fields{}.varInt(hand).blockPos(t.block).varInt(t.face).vec32(t.point.Sub(t.block.corner())).
		boolean(t.distance == 0)
	if c.version >= v768 {
		body = body.boolean(false) // the world border
	}
	c.send("use_item_on", body.varInt(c.level.nextSequence()))
	hands := c.inventory.hands()
	if hand != mainHand || c.sneaking() && hands[mainHand].Count+hands[offHand].Count > 0 {
		return false
	}
	switch s := c.stateAt(t.block); {
	case isA(s.Name, "iron_door", "iron_trapdoor"):
		return false
	case isA(s.Name, "door", "trapdoor", "fence_gate"):
		c.predict(t.block, c.tables.with(s, "open", strconv.FormatBool(s.Property("open") == "false")).State)
	case isA(s.Name, "button"):
		c.predict(t.block, c.tables.with(s, "powered", "true").State)
	case !isA(s.Name, "bell", "note_block", "lever", "redstone_ore", "anvil", "barrel", "chest", "furnace", "smoker",
		"crafting_table", "smithing_table", "enchanting_table", "grindstone", "stonecutter", "loom", "brewing_stand"):
		return false
	}
	c.swing()
	return true
}

func (c *Client) sneaking() bool { return c.controls.reportedKeys&Sneak != 0 }

// Kinds of interact packet before 775.
const (
	interactPlain = iota
	interactAttack
	interactAt
)

func (c *Client) attack(e *entity) {
	c.reportSlot()
	if c.version >= v775 {
		c.send("attack", fields{}.varInt(e.id))
	} else {
		c.send("interact", fields{}.varInt(e.id).varInt(interactAttack).boolean(c.sneaking()))
	}
}

// interact reports whether the entity uses up the click. Players and animals let it
// pass on to the held item and the other hand.
func (c *Client) interact(t target, hand int) bool {
	e := t.entity
	point := t.point.Sub(e.shownPosition())
	if c.version >= v775 {
		c.send("interact", fields{}.varInt(e.id).varInt(hand).packedVec(point).boolean(c.sneaking()))
	} else {
		c.send("interact", fields{}.varInt(e.id).varInt(interactAt).vec32(point).varInt(hand).boolean(c.sneaking()))
		c.send("interact", fields{}.varInt(e.id).varInt(interactPlain).varInt(hand).boolean(c.sneaking()))
	}
	const indexResponse = 10
	if e.kind == "villager" || e.kind == "interaction" && e.metadata[indexResponse].Int != 0 {
		c.swing()
	}
	return e.kind == "villager" || e.kind == "interaction"
}
