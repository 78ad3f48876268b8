package testclient

import (
	"bytes"
	"slices"
	"strings"
	"time"
)

// Sound is a sound that was played.
type Sound struct {
	Name, Category string
	Position       Vec
	Entity         int // the entity that it follows, or 0
	Volume, Pitch  float64
	At             time.Time
}

// SoundStop silences sounds. An empty name or category matches all.
type SoundStop struct {
	Name, Category string
	At             time.Time
}

// Particle is one burst of particles.
type Particle struct {
	Name             string
	Position, Spread Vec
	Speed            float64
	Count            int
	At               time.Time
}

// Payload is a plugin message.
type Payload struct {
	Channel string
	Data    []byte
}

type effects struct {
	sounds    []Sound
	stops     []SoundStop
	particles []Particle
	payloads  []Payload
	blocks    []BlockEffect
	pickups   []Pickup
	heard     []string // names that are known to exist
}

// Sounds returns every sound so far.
func (c *Client) Sounds() []Sound { return snapshot(c, &c.effects.sounds) }

// SoundStops returns every order to stop sounds so far.
func (c *Client) SoundStops() []SoundStop { return snapshot(c, &c.effects.stops) }

// Particles returns every burst so far.
func (c *Client) Particles() []Particle { return snapshot(c, &c.effects.particles) }

// Payloads returns every plugin message so far, among them the server's "brand".
func (c *Client) Payloads() []Payload { return snapshot(c, &c.effects.payloads) }

func (c *Client) effectPacket(name string, r *reader) bool {
	switch name {
	case "sound", "sound_entity":
		c.playSound(r, name == "sound_entity")
	case "stop_sound":
		stop, flags := SoundStop{At: time.Now()}, r.within("stop flags", r.u8(), 4)
		if flags&1 != 0 {
			stop.Category = c.soundCategory(r)
		}
		if flags&2 != 0 {
			stop.Name = r.identifier()
		}
		c.effects.stops = append(c.effects.stops, stop)
	case "level_particles":
		c.particles(r)
	default:
		return false
	}
	return true
}

func (c *Client) soundCategory(r *reader) string {
	names := []string{
		"master", "music", "record", "weather", "block", "hostile", "neutral", "player", "ambient", "voice", "ui",
	}
	return r.named("sound category", names[:len(names)-bit(c.version < v771)]...)
}

// soundExists takes any name outside the default namespace to be from a resource pack.
func (c *Client) soundExists(name string) bool {
	if strings.Contains(name, ":") || slices.Contains(c.effects.heard, name) {
		return true
	}
	if !slices.Contains(c.tables.list("sounds"), name) && !slices.Contains(c.tables.list("more-sounds"), name) {
		return false
	}
	c.effects.heard = append(c.effects.heard, name)
	return true
}

func (c *Client) playSound(r *reader, followsEntity bool) {
	if id := r.varInt(); id != 0 {
		r.failf("sound %d is sent by id, not by name", id-1)
	}
	s := Sound{Name: r.identifier(), At: time.Now()}
	if !c.soundExists(s.Name) {
		r.failf("this version has no sound %s", s.Name)
	}
	if r.boolean() {
		r.f32() // the range
	}
	if s.Category = c.soundCategory(r); followsEntity {
		e := c.knownEntity(r)
		s.Entity, s.Position = e.id, e.shownPosition()
	} else {
		s.Position = blockPos{r.i32(), r.i32(), r.i32()}.corner().Mul(1.0 / 8)
	}
	if s.Volume, s.Pitch = r.f32(), r.f32(); s.Pitch < 0.499 || s.Pitch > 2.001 {
		r.failf("pitch %v of %s would be clamped to 0.5..2", s.Pitch, s.Name)
	}
	r.i64() // the seed
	c.effects.sounds = append(c.effects.sounds, s)
}

func (c *Client) particles(r *reader) {
	p := Particle{At: time.Now()}
	kind := func() {
		p.Name = r.named("particle", c.tables.list("particles")...)
		if slices.Contains(c.tables.list("particles-with-data"), p.Name) {
			r.failf("the particle %s needs data, which the test client does not know", p.Name)
		}
	}
	if c.version >= v777 {
		kind()
	}
	for range 1 + bit(c.version >= v769) {
		r.boolean() // shown from afar, and shown whatever the settings
	}
	p.Position, p.Spread = r.vec64(), r.vec32()
	if c.version >= v777 {
		p.Speed, p.Count = r.vec32().X, r.varInt()
		r.enum("randomisation", 3)
	} else {
		p.Speed, p.Count = r.f32(), r.i32()
		kind()
	}
	c.effects.particles = append(c.effects.particles, p)
}

func (c *Client) customPayload(r *reader) {
	p := Payload{r.identifier(), bytes.Clone(r.data)}
	if p.Channel == "brand" {
		r.str(maxString)
	} else {
		r.within("payload size", len(r.rest()), 1<<20+1)
	}
	c.effects.payloads = append(c.effects.payloads, p)
}
