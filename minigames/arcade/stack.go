package arcade

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

func stackGame() *minigames.Definition {
	return &minigames.Definition{
		ID: "stack", Name: "Stack", Family: minigames.Arcade, Icon: "bricks", Rules: 2,
		Settings: targetSetting("The height that wins, in blocks.", 15, 1, 50, [3]string{"18", "20", "22"}),
		Events:   []string{"level", "offset", "width"},
		Texts: map[string]string{
			"goal":     "Drop each block on the tower. Whatever sticks out falls off!",
			"controls": "Press SPACE or click to drop the block.",
			"scoring":  "Build up to the finish line to win.",
			"hint":     "SPACE when the block is over the tower",
			"progress": "Height {done}/{of}",
			"finish":   "FINISH",
			"trimmed":  "Chop!",
			"fell":     "Missed the tower!",
		},
		Prize:    minigames.Prize{Points: 15, ShortestGame: 5000},
		TieBreak: minigames.ByPrecision, Start: startStack,
	}
}

const (
	stackBase                = 200
	stackLeftEnd, stackRight = 20, 780
	// stackSnap is half of the fastest block's travel in a client's tick.
	// A drop that close is the best that a press can do, so it counts as exact.
	stackSnap = 8

	stackRow, stackGround, stackRowsShown = 36, 504, 7

	stackSettle minigames.Millis = 250
	stackFall   minigames.Millis = 550
	// stackWait is the most that a block rests before it slides. It is long enough that counting time does not pay.
	stackWait minigames.Millis = 900
)

// slab is a block's left edge and width.
type slab struct{ x, width int }

type stack struct {
	base
	// tower starts with the base.
	tower []slab
	// The next block waits at one end until start.
	start     minigames.Millis
	fromRight bool
	streak    int
	points    int

	offcut    slab
	droppedAt minigames.Millis
}

func startStack(env *minigames.Env) minigames.Game {
	g := &stack{base: newBase(env), tower: []slab{{(minigames.Width - stackBase) / 2, stackBase}}, droppedAt: longAgo}
	g.deal()
	return g
}

func (g *stack) deal() {
	wait := stackWait
	if g.env.Rules == 1 {
		wait = 300
	}
	g.start = g.clock + minigames.Breather + g.env.Rand.Wait(0, wait)
	g.fromRight = g.env.Rand.Below(2) == 1
}

func (g *stack) height() int { return len(g.tower) - 1 }
func (g *stack) top() slab   { return g.tower[g.height()] }

// speed is in units a second.
func (g *stack) speed() int { return min(200+6*g.height(), 320) }

// span is how far the block travels each way.
func (g *stack) span() int { return stackRight - stackLeftEnd - g.top().width }

// when is the first time at which the block has travelled a distance.
func (g *stack) when(distance int) minigames.Millis {
	return g.start + minigames.Millis((distance*1000+g.speed()-1)/g.speed())
}

func (g *stack) travelled(at minigames.Millis) int { return int(max(at-g.start, 0)) * g.speed() / 1000 }

// block is where the sliding block is after a distance.
func (g *stack) block(distance int) slab {
	span := g.span()
	along := (distance + span*oneIf(g.fromRight)) % (2 * span)
	return slab{stackLeftEnd + min(along, 2*span-along), g.top().width}
}

func (g *stack) Controls() minigames.Controls { return minigames.Controls{Press: true} }

func (g *stack) Length() (shortest, longest minigames.Millis) {
	return minigames.Breather, g.limit(freePlayLimit)
}

func (g *stack) Input(in minigames.Input) {
	if in.At < g.start {
		return
	}
	top, block := g.top(), g.block(g.travelled(in.At))
	offset := block.x - top.x
	overhang := kit.Abs(offset)
	g.droppedAt = in.At
	if overhang >= top.width && overhang > stackSnap {
		g.offcut = block
		g.env.Event(g.height()+1, offset, 0)
		g.lose("fell")
		return
	}

	feedback := minigames.Feedback{Error: minigames.Millis(offset * 1000 / g.speed())}
	if headingLeft := g.travelled(in.At)/g.span()%2 != oneIf(g.fromRight); headingLeft {
		feedback.Error = -feedback.Error
	}
	if overhang <= stackSnap {
		g.streak++
		g.offcut = slab{}
		feedback.Grade = minigames.Perfect
		feedback.Sound = kit.Sound("block.note_block.bell", 0.7+float64(min(g.streak, 12))/10)
	} else {
		g.streak = 0
		g.offcut = slab{block.x, overhang}
		if offset > 0 {
			g.offcut.x = top.x + top.width
		}
		top = slab{max(top.x, block.x), top.width - overhang}
		feedback.Grade = minigames.OK
		feedback.Label = minigames.Say("trimmed")
		feedback.Sound = kit.Sound("block.wood.break", 1)
	}
	g.tower = append(g.tower, top)
	g.points += 10 + 5*g.streak
	g.env.Event(g.height(), offset, top.width)
	if g.height() == g.target {
		g.winWithError(feedback.Error)
		return
	}
	g.env.Tell(feedback)
	g.deal()
}

func (g *stack) Tally() minigames.Tally { return g.tally(g.height(), g.target, g.points) }

// slabBox is where a slab lies on a level, seen with the tower at a height.
// What has scrolled out of the field has no height.
func slabBox(s slab, level, height int) minigames.Box {
	const bottom = stackGround + stackRow
	y := min(stackGround-stackRow*(level+1-max(height-stackRowsShown, 0)), bottom)
	return kit.Box(float64(s.x), float64(y), float64(s.width), float64(min(stackRow, bottom-y)))
}

func slabColor(level int) minigames.Color {
	colors := [...]minigames.Color{kit.Red, kit.Orange, kit.Gold, kit.Green, 0x9ff5e8, kit.Purple, kit.Pink}
	return colors[level%len(colors)]
}

func (g *stack) Draw(now minigames.Millis, scene *minigames.Scene) {
	height := g.height()
	scene.Status = progress(height, g.target)
	dropped := g.animationStart(g.droppedAt, now)
	before := height - oneIf(g.won || !g.env.Over())
	place := func(shape *minigames.Shape, s slab, level int) {
		path := kit.Path{
			From: slabBox(s, level, before), To: slabBox(s, level, height), Start: dropped, End: dropped + stackSettle,
		}
		if path.From != path.To {
			path.Move(shape, now)
		} else {
			shape.Box = path.To
		}
	}

	drawSky(scene, kit.Mix(0x6fb7f0, 0x1f2a5c, 100*height/g.target))
	place(scene.Rect("grass", 0, minigames.Box{}, 0x4f9a3a).On(panelLayer), slab{0, minigames.Width}, -1)
	for level := max(height-stackRowsShown-2, 0); level <= height; level++ {
		place(scene.Rect("slab", level, minigames.Box{}, slabColor(level)).On(faceLayer), g.tower[level], level)
	}
	if line := slabBox(slab{0, minigames.Width}, g.target, height); line.Y > 100 {
		scene.Rect("finish", 0, kit.Box(0, line.Y-4, line.W, 4), kit.White).On(edgeLayer)
		nameBox := kit.Box(12, line.Y-34, 160, 28)
		scene.Text("finish-name", 0, nameBox, kit.White, minigames.Say("finish")).Aligned(minigames.Left)
	}
	if g.offcut.width > 0 && now < dropped+stackFall {
		from := slabBox(g.offcut, before+1, before)
		path := kit.Path{
			From: from, To: kit.Box(from.X, stackGround, from.W, from.H), Start: dropped, End: dropped + stackFall,
		}
		path.Move(scene.Rect("offcut", before, from, shade(slabColor(before+1))).On(markLayer), now)
	}
	if !g.env.Over() && now >= min(dropped+stackSettle, g.start) {
		distance := g.travelled(now)
		at := slabBox(g.block(distance), height+1, height)
		block := scene.Rect("block", height+1, at, slabColor(height+1)).On(minigames.RingLayer)
		if turn := (distance/g.span() + 1) * g.span(); now >= g.start {
			block.Glide(slabBox(g.block(turn), height+1, height), g.when(turn))
		}
	}
}

func drawSky(scene *minigames.Scene, sky minigames.Color) {
	scene.Rect("sky", 0, minigames.Field(), sky)
	scene.Rect("sun", 0, kit.Box(690, 80, 64, 64), 0xfff3b0).On(trimLayer)
	cloud := kit.Mix(sky, kit.White, 55)
	clouds := [...]minigames.Box{kit.Box(170, 100, 150, 26), kit.Box(560, 300, 170, 26), kit.Box(40, 380, 130, 26)}
	for i, at := range clouds {
		scene.Rect("cloud", 2*i, at, cloud).On(trimLayer)
		scene.Rect("cloud", 2*i+1, kit.Box(at.X+30, at.Y-20, at.W/2, 20), cloud).On(trimLayer)
	}
}

func (g *stack) Attempt(_ int, grade minigames.Grade, jitter *minigames.Rand) minigames.Attempt {
	top := g.top()
	aligned := top.x - stackLeftEnd
	if g.fromRight {
		aligned = g.span() - aligned
	}
	off := [...]int{top.width + 20, jitter.Between(16, 26), jitter.Between(9, 14), jitter.Between(0, 5)}[grade]
	if grade != minigames.Miss && jitter.Below(2) == 0 {
		off = -off
	}
	return kit.Attempt(kit.PressAt(g.when(aligned + off)))
}
