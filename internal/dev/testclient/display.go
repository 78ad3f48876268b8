package testclient

import "time"

// Metadata indices of displays.
const (
	indexStartDelay       = 8
	indexDuration         = 9
	indexTeleportDuration = 10
	indexTranslation      = 11
	indexScale            = 12
	indexContent          = 23
	indexBackground       = 25
)

type period struct {
	start time.Time
	ticks int
}

func (p period) progress(now time.Time) float64 {
	if p.ticks <= 0 {
		return 1
	}
	return min(max(now.Sub(p.start).Seconds()/(time.Duration(p.ticks)*Tick).Seconds(), 0), 1)
}

type transform struct{ translation, scale Vec }

// motion is a display's interpolation from one transform to the next.
type motion struct {
	period
	from, to transform
	exists   bool
}

func (m motion) at(now time.Time) transform {
	if !m.exists {
		return transform{scale: Vec{1, 1, 1}}
	}
	share := m.progress(now)
	return transform{m.from.translation.towards(m.to.translation, share), m.from.scale.towards(m.to.scale, share)}
}

// display follows the client's interpolation. The client looks at metadata once a tick, so
// updates within one tick merge, and a state that did not live through a tick is never shown.
// A motion is timed from its packet's arrival; the real client starts up to a tick later.
type display struct {
	motion
	before             motion // as the current tick began
	tick               int
	restarted, changed bool // during the current tick
	glide              period
	glideFrom          Vec
}

func (d *display) update(metadata map[int]Value, indices []int, tick int) {
	if tick != d.tick {
		d.before, d.tick, d.restarted, d.changed = d.motion, tick, false, false
	}
	for _, index := range indices {
		const brightness, shadowRadius, shadowStrength = 16, 18, 19
		d.restarted = d.restarted || index == indexStartDelay
		d.changed = d.changed || index >= indexTranslation && index <= brightness ||
			index == shadowRadius || index == shadowStrength || index >= indexContent
	}
	now := time.Now()
	d.motion = d.before
	d.ticks = metadata[indexDuration].Int
	if d.restarted {
		d.start = now.Add(time.Duration(metadata[indexStartDelay].Int) * Tick)
	}
	if !d.changed {
		return
	}
	d.to = transform{metadata[indexTranslation].vec(), Vec{1, 1, 1}}
	if scale, ok := metadata[indexScale]; ok {
		d.to.scale = scale.vec()
	}
	if d.from = d.to; d.before.exists && d.ticks > 0 {
		d.from = d.before.at(now)
	}
	d.exists = true
}

func (e *entity) describeDisplay(s *Entity) {
	shown, content := e.display.at(time.Now()), e.metadata[indexContent]
	s.Translation, s.Scale = shown.translation, shown.scale
	s.Text, s.Item, s.Block = content.Text.String(), content.Item, content.Block
	if background, ok := e.metadata[indexBackground]; ok {
		s.Background = uint32(background.Int)
	} else if e.kind == "text_display" {
		s.Background = 0x40000000
	}
}
