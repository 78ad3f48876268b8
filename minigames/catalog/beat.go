package catalog

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	beatGrid  millis = 500
	firstBeat millis = 2500
	// beatSpeed is units a millisecond: the board's width in two seconds.
	beatSpeed = minigames.Width / 2000.0
	beatZone  = 220.0
	// forfeitWindow is how soon a beat must be due for a stray press to forfeit it.
	forfeitWindow millis = 1000
	// swingTime is how long the sword is shown swung.
	swingTime millis = 300
)

func beatGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "beat", Name: "Battle Beat", Family: minigames.Catalog, Icon: "iron_sword", Rules: 2,
		Trains:     "cool",
		Activities: []string{"combat", "boss", "elite", "group-departure"},
		Events:     []string{"beat_index", "hit_type"},
		TieBreak:   minigames.ByPrecision,
		Texts: map[string]string{
			"goal":     "Monsters march to the drum. Strike each one on the gold line!",
			"controls": "Press SPACE or click to swing your sword.",
			"scoring":  "Swing at nothing, and the next monster raises its shield.",
			"hint":     "SPACE when a monster is on the gold line",
			"progress": "Beaten {count}/{total}",
			"stray":    "Too soon!",
			"blocked":  "Blocked!",

			"arena-hint": "Click as each monster crosses the gold line",
		},
		Arena: beatArena(), Start: startBeat,
	}
}

type beat struct {
	env   *minigames.Env
	notes *kit.Notes
	mobs  []mob
	// tenths is the credit so far.
	tenths, beaten int
	swungUntil     millis
	// streak is the hits since the last miss. It only changes what is shown.
	streak int
}

type mob struct {
	shielded, blocked bool
	struckAt          millis
}

func startBeat(env *minigames.Env) minigames.Game {
	chart := make([]minigames.Note, env.Rand.Between(12, 24))
	gaps, at := [...]millis{1, 1, 1, 2, 2, 3}, firstBeat
	if env.Rules >= 2 {
		// With fewer long rests, or a first beat that is known, a press on every other beat of the drum would pay.
		gaps, at = [...]millis{1, 1, 2, 2, 3, 3}, at+beatGrid*millis(env.Rand.Below(3))
	}
	for i := range chart {
		chart[i].At = at
		at += beatGrid * gaps[env.Rand.Below(len(gaps))]
	}
	window := millis(60 + 6*env.Band)
	windows := kit.HitWindows{Perfect: window, Good: 2 * window, OK: 3 * window}
	return &beat{env: env, notes: kit.NewNotes(chart, windows), mobs: make([]mob, len(chart))}
}

func (b *beat) Controls() minigames.Controls {
	return minigames.Controls{Press: true, LagChanges: b.env.Rules >= 2}
}

func (b *beat) Length() (shortest, longest millis) {
	last, reach := b.notes.Chart()[len(b.mobs)-1].At, b.notes.Windows().OK+minigames.MaxLagChange
	return last - reach, last + reach
}

func (b *beat) Tally() minigames.Tally { return tallyOf(b.tenths, 10*len(b.mobs)) }

func (b *beat) Advance(to millis) {
	for index, ok := b.notes.Expire(to); ok; index, ok = b.notes.Expire(to) {
		b.record(index, b.notes.Deadline(index), minigames.Feedback{Sound: kit.Sound("entity.player.hurt", 1)})
	}
}

func (b *beat) Input(in minigames.Input) {
	if in.Kind == minigames.LagChange {
		b.notes.Follow(in)
		return
	}
	b.swungUntil = in.At + swingTime
	index, ok := b.notes.Take(in)
	switch {
	case !ok:
		b.forfeit(in.At)
		b.tell(minigames.Feedback{Label: minigames.Say("stray"), Sound: kit.Sound("entity.player.attack.nodamage", 1)})
	case b.mobs[index].shielded:
		b.mobs[index].blocked = true
		sound := kit.Sound("item.shield.block", 1)
		b.record(index, in.At, minigames.Feedback{Label: minigames.Say("blocked"), Sound: sound})
	default:
		late := in.At - b.notes.Due(index)
		grade := b.notes.Windows().Grade(late)
		b.tenths += 1 + 3*int(grade)
		b.beaten++
		b.mobs[index].struckAt = in.At
		blow := [...]string{
			minigames.OK: "entity.player.attack.weak", minigames.Good: "entity.player.attack.strong",
			minigames.Perfect: "entity.player.attack.crit",
		}
		sound := kit.Sound(blow[grade], 1+float64(b.streak)/40)
		b.record(index, in.At, minigames.Feedback{Grade: grade, Error: late, Sound: sound})
	}
}

// forfeit shields the next monster, if it is near. From rules 2 each stray press costs a monster of its own: before,
// a press on every beat of the drum won half of them.
func (b *beat) forfeit(at millis) {
	next := b.notes.First()
	if b.notes.Due(next)-at > forfeitWindow {
		return
	}
	for b.env.Rules >= 2 && b.mobs[next].shielded && next < len(b.mobs)-1 {
		next++
	}
	b.mobs[next].shielded = true
}

func (b *beat) record(index int, at millis, feedback minigames.Feedback) {
	b.env.Event(index, int(feedback.Grade))
	b.tell(feedback)
	if index == len(b.mobs)-1 {
		b.env.End(at)
	}
}

func (b *beat) tell(feedback minigames.Feedback) {
	if b.streak++; feedback.Grade == minigames.Miss {
		b.streak = 0
	}
	feedback.Box = minigames.Around(beatZone, 205, 280, 44)
	b.env.Tell(feedback)
}

func (b *beat) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	next := b.notes.First()
	if grade == minigames.Miss {
		return minigames.Attempt{Until: b.notes.Deadline(next) + 1}
	}
	late := b.notes.Windows().RandomOffset(grade, jitter)
	return kit.Attempt(kit.PressAt(max(b.notes.Chart()[next].At+late, b.swungUntil-150)))
}

func (b *beat) Draw(now millis, scene *minigames.Scene) {
	scene.Status = progress(b.beaten, len(b.mobs))
	b.drawBridge(now, scene)
	b.drawKnight(now, scene)
	for i, note := range b.notes.Chart() {
		if struck := b.mobs[i].struckAt; struck > 0 {
			drawSparks(scene, i, beatZone, 310, kit.Gold, struck, now)
			continue
		}
		b.drawMob(i, note.At, now, scene)
	}
	b.drum(now, scene.Cue)
}

// drum cues the nearest beat of the grid, with a bass note if a monster is due on it.
func (b *beat) drum(now millis, cue func(millis, minigames.Sound)) {
	if b.env.Over() {
		return
	}
	nearest := (now + beatGrid/2) / beatGrid * beatGrid
	cue(nearest, kit.Sound("block.note_block.hat", 1))
	for i, note := range b.notes.Chart() {
		if note.At == nearest {
			cue(nearest, kit.Sound("block.note_block.basedrum", 1))
			cue(nearest, kit.Sound("block.note_block.bass", [...]float64{0.749, 0.749, 0.891, 1}[i%4]))
		}
	}
}

func (b *beat) drawBridge(now millis, scene *minigames.Scene) {
	const night, wall, stone = 0x1b2148, 0x2b3260, 0x70778c
	ok, perfect := beatSpeed*float64(b.notes.Windows().OK), beatSpeed*float64(b.notes.Windows().Perfect)
	drawRects(scene, "bridge",
		rect{0, 60, 800, 350, night, 1}, rect{0, 410, 800, 130, 0x16305e, 1}, rect{660, 90, 56, 56, 0xf3f0d0, 2},
		rect{0, 250, 800, 160, wall, 2}, rect{420, 160, 90, 90, wall, 2}, rect{456, 185, 18, 30, kit.Orange, 3},
		rect{0, 410, 800, 36, stone, 2}, rect{60, 446, 70, 94, kit.Slate, 2},
		rect{365, 446, 70, 94, kit.Slate, 2}, rect{670, 446, 70, 94, kit.Slate, 2},
		rect{beatZone - ok, 410, 2 * ok, 36, 0x9c8440, 3}, rect{beatZone - perfect, 410, 2 * perfect, 36, kit.Gold, 4})
	for i := range 9 {
		scene.Rect("battlement", i, kit.Box(float64(i)*94, 226, 48, 24), wall).On(2)
		scene.Rect("star", i, kit.Box(float64(30+i*71), float64(78+i*37%70), 4, 4), kit.White).On(2)
	}
	line := kit.Gold
	if now%beatGrid < 100 {
		line = kit.White
	}
	scene.Rect("line", 0, kit.Box(beatZone-4, 236, 8, 174), line).On(3)
}

func (b *beat) drawKnight(now millis, scene *minigames.Scene) {
	drawRectsAt(scene, "knight", 84, 282, 8,
		rect{0, 0, 6, 2, iron, 4}, rect{0, 2, 2, 4, iron, 4}, rect{2, 2, 4, 4, skin, 4},
		rect{4.5, 3, 1, 1, kit.Black, 5}, rect{1, -1.5, 3, 1.5, kit.Red, 4},
		rect{0.5, 6, 5, 5.5, kit.Sky, 4}, rect{3, 7, 5, 2, iron, 5}, rect{1, 11.5, 4, 4.5, iron, 4})
	sword := kit.Box(128, 278, 76, 76)
	if now < b.swungUntil {
		sword = kit.Box(146, 272, 84, 84)
	}
	scene.Icon("sword", 0, sword, "iron_sword").On(7)
}

func (b *beat) drawMob(index int, due, now millis, scene *minigames.Scene) {
	const half = 30
	x := beatZone + beatSpeed*float64(due-now)
	if x <= half || x > minigames.Width-half {
		return
	}
	kind := [...]struct {
		head        string
		shirt, legs minigames.Color
	}{
		{"zombie_head", 0x27a5a8, 0x4a42a8}, {"skeleton_skull", 0xc4c4c4, 0x9a9a9a},
		{"creeper_head", 0x54b84a, 0x2f7d2c},
	}[index%3]
	first := len(scene.Shapes)
	scene.Icon("head", index, minigames.Around(x, 306, 2*half, 2*half), kind.head)
	scene.Rect("body", index, kit.Box(x-19, 326, 38, 48), kind.shirt).On(6)
	scene.Rect("legs", index, kit.Box(x-14, 374, 28, 36), kind.legs).On(6)
	if b.mobs[index].shielded {
		scene.Icon("shield", index, minigames.Around(x, 362, 2*half, 2*half), "shield").On(9)
	}
	glideBy(scene.Shapes[first:], half-x, 0, due+millis((beatZone-half)/beatSpeed))
}
