package testclient

import "strings"

// Player is the client's own player.
type Player struct {
	EntityID       int
	Position, Eye  Vec
	Yaw, Pitch     float64
	Vehicle        int // an entity id, or 0 on foot
	GameMode       string
	OnlineMode     bool // as the server says from 776
	Invulnerable   bool
	Flying, MayFly bool
	FlySpeed       float64
	WalkSpeed      float64
	Teleports      int // position packets so far
	Level          int
	Experience     float64 // the share of the bar that is filled
	// OnGround and Sprinting are set only with Options.Physics.
	OnGround, Sprinting bool
}

type player struct {
	*entity
	gait
	food                int
	placed, loaded      bool
	gameMode            string
	onlineMode          bool
	abilities           int
	flySpeed, walkSpeed float64
	level               int
	experience          float64
}

// Player returns the player's own state. It is zero until the login packet.
func (c *Client) Player() Player {
	return view(c, func() Player {
		p := &c.player
		if !c.level.entered {
			return Player{}
		}
		state := Player{
			EntityID: p.id, Position: c.feet(), Eye: c.eye(), Yaw: p.yaw, Pitch: p.pitch,
			GameMode: p.gameMode, OnlineMode: p.onlineMode, FlySpeed: p.flySpeed, WalkSpeed: p.walkSpeed,
			Invulnerable: p.abilities&1 != 0, Flying: p.abilities&2 != 0, MayFly: p.abilities&4 != 0,
			Teleports: c.counts["player_position"], Level: p.level, Experience: p.experience,
			OnGround: p.onGround, Sprinting: p.sprinting,
		}
		if p.vehicle != nil {
			state.Vehicle = p.vehicle.id
		}
		return state
	})
}

func (c *Client) feet() Vec { return c.player.shownPosition() }

// eye is lower while sneaking, on foot or seated.
func (c *Client) eye() Vec {
	if c.controls.held&Sneak != 0 {
		return c.feet().Add(Vec{Y: 1.27})
	}
	return c.feet().Add(Vec{Y: 1.62})
}

func (c *Client) playerPacket(name string, r *reader) bool {
	p := &c.player
	switch name {
	case "player_abilities":
		p.abilities, p.flySpeed, p.walkSpeed = r.within("ability flags", r.u8(), 16), r.f32(), r.f32()
	case "player_position":
		c.teleport(r)
	case "player_rotation":
		relative := func() bool { return c.version >= v773 && r.boolean() }
		yaw, relativeYaw, pitch, relativePitch := r.f32(), relative(), r.f32(), relative()
		c.turn(yaw+p.yaw*float64(bit(relativeYaw)), pitch+p.pitch*float64(bit(relativePitch)))
		c.sendMove(false, true)
	case "set_experience":
		p.experience, p.level = r.f32(), r.varInt()
		r.varInt() // the total
	case "set_health":
		if r.f32() <= 0 {
			r.failf("the player is dead")
		}
		p.food = r.varInt()
		r.f32()
	default:
		return false
	}
	return true
}

// teleportTarget reads the layout of 768 and later, which has a velocity in the middle.
func (r *reader) teleportTarget() placement {
	position, _ := r.vec64(), r.vec64()
	return placement{position, r.f32(), r.f32()}
}

func (c *Client) teleport(r *reader) {
	var (
		id, flags int
		to        placement
	)
	if c.version < v768 {
		to, flags, id = placement{r.vec64(), r.f32(), r.f32()}, r.u8(), r.varInt()
	} else {
		id, to, flags = r.varInt(), r.teleportTarget(), r.i32()
	}
	p := &c.player
	to = to.relativeTo(p.placement, flags)
	if p.vehicle == nil {
		p.position, p.placed, c.controls.walking = to.position, true, false
		p.velocity = Vec{}
		c.turn(to.yaw, to.pitch)
	}
	if reply := (fields{}).varInt(id); c.version >= v777 {
		c.send("accept_teleportation", reply.vec64(c.feet()).f32(p.yaw).f32(p.pitch))
	} else {
		const inTheAir = 0
		c.send("accept_teleportation", reply)
		c.send("move_player_pos_rot", fields{}.vec64(c.feet()).f32(p.yaw).f32(p.pitch).u8(inTheAir))
	}
	if !c.options.Physics { // The real client repeats the place at its next tick.
		c.controls.reported, c.controls.sincePosition = placement{c.feet(), p.yaw, p.pitch}, 0
	}
	c.reportLoaded()
}

// turn keeps the precision and the range of pitch that the real client has.
func (c *Client) turn(yaw, pitch float64) {
	c.player.yaw, c.player.pitch = float64(float32(yaw)), float64(float32(min(max(pitch, -90), 90)))
}

func (c *Client) sendMove(position, rotation bool) {
	p, name, body := &c.player, "move_player", fields{}
	if position {
		name, body = name+"_pos", body.vec64(c.feet())
		c.controls.reported.position, c.controls.sincePosition = c.feet(), 0
	}
	if rotation {
		name, body = name+"_rot", body.f32(p.yaw).f32(p.pitch)
		c.controls.reported.yaw, c.controls.reported.pitch = p.yaw, p.pitch
	}
	if !position && !rotation {
		name += "_status_only"
	}
	c.controls.reportedFlags = c.moveFlags()
	c.send(name, body.u8(c.controls.reportedFlags))
}

// moveFlags says whether the player is on the ground and, from 768, against a wall.
func (c *Client) moveFlags() int {
	p := &c.player
	if !c.options.Physics || p.vehicle != nil {
		return bit(p.vehicle == nil)
	}
	return bit(p.onGround) | bit(p.againstWall && c.version >= v768)<<1
}

func (c *Client) updateAttributes(r *reader) {
	e := c.livingEntity(r)
	for range r.count() {
		name := r.named("attribute", c.tables.list("attributes")...)
		base, ofBase, factor := r.f64(), 1.0, 1.0
		for range r.count() {
			r.identifier()
			switch amount := r.f64(); r.enum("attribute operation", 3) {
			case 0:
				base += amount
			case 1:
				ofBase += amount
			default:
				factor *= 1 + amount
			}
		}
		if e.attributes == nil {
			e.attributes = map[string]float64{}
		}
		// 767 prefixes each name with "generic." or the like.
		e.attributes[name[strings.IndexByte(name, '.')+1:]] = base * ofBase * factor
	}
}
