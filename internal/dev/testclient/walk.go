package testclient

import "math"

const (
	groundFriction  = 0.6
	crouchingHeight = 1.5
	stepHeight      = 0.6
	// arrivalRadius is how near WalkTo comes before it lets go of the key. A walker then slides about as far.
	arrivalRadius = 0.3
)

// footing is what a move packet says besides the place and the look.
type footing struct{ onGround, againstWall bool }

// gait is the state of the player's own body, with Options.Physics.
type gait struct {
	footing
	sprinting bool
	jumpDelay int
}

// followDestination faces where WalkTo is going, and returns the key that leads there.
func (c *Client) followDestination() Key {
	k, p := &c.controls, &c.player
	way := k.destination.Sub(p.position)
	if k.walking = k.walking && math.Hypot(way.X, way.Z) > arrivalRadius; !k.walking {
		return 0
	}
	c.turn(math.Atan2(-way.X, way.Z)/degree, p.pitch)
	return W
}

// walk is one tick of the player's body. It knows nothing of ice, ladders, flight, or the edges that stop a sneaker.
func (c *Client) walk(keys Key) {
	const slowest, airDrag, fall, fallDrag, waterDrag, waterFall = 0.003, 0.91, 0.08, 0.98, 0.8, 0.005
	const airControl, leastFood = 0.02, 7
	p := &c.player
	if !p.placed || c.level.chunks[p.position.block().chunk()] == nil {
		return
	}
	settled := func(v float64) float64 { return v * float64(bit(math.Abs(v) >= slowest)) }
	p.velocity = Vec{settled(p.velocity.X), settled(p.velocity.Y), settled(p.velocity.Z)}
	swimming := c.inWater(p.position)
	if p.sprinting {
		p.sprinting = !p.againstWall
	} else {
		p.sprinting = keys&Sprint != 0
	}
	p.sprinting = p.sprinting && keys&(W|S|Sneak) == W && !swimming && p.food >= leastFood
	c.jump(keys&Space != 0, swimming)

	push, drag := airControl, airDrag
	if p.onGround && !swimming {
		push, drag = c.attribute("movement_speed", 0.1), airDrag*groundFriction
	}
	if p.sprinting {
		push *= 1.3
	}
	p.velocity = p.velocity.Add(p.heading(keys).Mul(push))
	c.moveBody(keys&Sneak != 0)
	if v := &p.velocity; !swimming {
		*v = Vec{v.X * drag, (v.Y - fall) * fallDrag, v.Z * drag}
	} else if *v = v.Mul(waterDrag).Sub(Vec{Y: waterFall}); p.againstWall && !c.inWater(p.position.Add(Vec{Y: 0.6})) {
		v.Y = 0.3 // a hop onto the bank
	}
}

// heading is the way that the keys push, and how hard, up to 1.
func (p *player) heading(keys Key) Vec {
	down := func(key Key) float64 { return float64(bit(keys&key != 0)) }
	force := 0.98 * (1 - 0.7*down(Sneak))
	left, forward := force*(down(A)-down(D)), force*(down(W)-down(S))
	sin, cos := math.Sincos(p.yaw * degree)
	return Vec{X: left*cos - forward*sin, Z: forward*cos + left*sin}.Mul(1 / max(math.Hypot(left, forward), 1))
}

func (c *Client) jump(held, swimming bool) {
	const sprintBoost, stroke, repeatTicks = 0.2, 0.04, 10
	p := &c.player
	switch p.jumpDelay = max(p.jumpDelay-1, 0); {
	case !held:
		p.jumpDelay = 0
	case swimming:
		p.velocity.Y += stroke
	case p.onGround && p.jumpDelay == 0:
		p.jumpDelay = repeatTicks
		if strength := c.attribute("jump_strength", 0.42); strength > 0 {
			p.velocity.Y = strength
			p.velocity = p.velocity.Add(placement{yaw: p.yaw}.direction().Mul(sprintBoost * float64(bit(p.sprinting))))
		}
	}
}

// moveBody moves the player by their velocity as far as the blocks let them, and up a low step.
func (c *Client) moveBody(crouching bool) {
	p := &c.player
	size, wanted := p.size, p.velocity
	if crouching {
		size.Y = crouchingHeight
	}
	body := boxAround(p.position, size)
	obstacles := c.obstacles(body.swept(wanted).swept(Vec{Y: stepHeight}))
	made := body.slide(wanted, obstacles)
	stopped := func() bool { return math.Hypot(wanted.X-made.X, wanted.Z-made.Z) > touching }
	if landed := wanted.Y < 0 && made.Y != wanted.Y; (p.onGround || landed) && stopped() {
		over := body.slide(Vec{wanted.X, stepHeight + made.Y*float64(bit(landed)), wanted.Z}, obstacles)
		if math.Hypot(over.X, over.Z) > math.Hypot(made.X, made.Z)+touching {
			over.Y += body.moved(over).clip(1, min(wanted.Y, 0)-over.Y, obstacles)
			made = over
		}
	}
	p.footing = footing{wanted.Y < 0 && made.Y > wanted.Y+touching, stopped()}
	p.position, p.velocity = p.position.Add(made), unstopped(wanted, made)
}
