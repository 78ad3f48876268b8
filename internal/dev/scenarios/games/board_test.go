package games

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/minigames"
)

// idleScenes is a game's scenes, one a tick, when nobody plays.
type idleScenes [][]minigames.Shape

func drawIdleScenes(
	r *servertest.Rig, game *minigames.Definition, seed uint32, ticks int, delay minigames.Millis,
) (scenes idleScenes) {
	setup, _, err := music.NewLibrary("").Prepare(game, minigames.Setup{Seed: seed, Band: minigames.DefaultBand})
	r.Must(err)
	run, err := game.NewRun(setup)
	r.Must(err)
	for now := range minigames.Millis(ticks) {
		var scene minigames.Scene
		run.Advance(50*now - delay)
		run.Draw(50*now, &scene)
		scenes = append(scenes, scene.Shapes)
	}
	return scenes
}

func boxDistance(a, b minigames.Box) float64 {
	ax, ay := a.Centre()
	bx, by := b.Centre()
	return max(math.Abs(ax-bx), math.Abs(ay-by), math.Abs(a.W-b.W), math.Abs(a.H-b.H))
}

// tolerance is how far the client may draw a shape from its true place at a tick: one unit, plus the distance that
// the shape moves in the jitter and half a tick, or a tick and a half if it has just turned. A shape that has
// just appeared, jumped or changed its look is not steady, and cannot be compared.
func (scenes idleScenes) tolerance(shape minigames.Shape, tick int, jitter time.Duration) (units float64, steady bool) {
	var before *minigames.Shape
	fastest, ticksOut := 0.0, 0.5
	for at := tick - 6; at <= tick+2; at++ {
		i := slices.IndexFunc(scenes[at], func(s minigames.Shape) bool { return s.Key == shape.Key })
		if i < 0 || scenes[at][i].Color != shape.Color || scenes[at][i].Item != shape.Item ||
			scenes[at][i].Label != shape.Label {
			return 0, false
		}
		if before != nil {
			step := boxDistance(before.Box, scenes[at][i].Box)
			if glided := before.Until > minigames.Millis(50*(at-1)); step > 50 || step > 0 && !glided {
				return 0, false
			}
			if fastest = max(fastest, step); before.Until != scenes[at][i].Until {
				ticksOut = 1.5
			}
		}
		before = &scenes[at][i]
	}
	return 1 + fastest*(ticksOut+float64(jitter)/float64(testclient.Tick)), true
}

// distanceTo is the distance from a shape to the nearest figure that looks like it.
func (s seenBoard) distanceTo(shape minigames.Shape) float64 {
	least, box := math.Inf(1), shape.Box
	kinds := map[minigames.ShapeKind]kind{
		minigames.RingShape: ring, minigames.IconShape: icon, minigames.TextShape: words,
	}
	for _, f := range s.of(kinds[shape.Kind]) {
		seen := minigames.Around(f.x, f.y, f.w, f.h)
		switch {
		case f.kind != words && f.colour == uint32(shape.Color) && f.name == shape.Item:
			least = min(least, boxDistance(seen, box))
		case f.kind == words && (shape.Label.Message != "" || f.name == shape.Label.Literal) && f.h < box.H+1:
			// Words may be smaller than their box, and lie to one side of it.
			if seen.W, seen.H = box.W, box.H; shape.Align == minigames.Centred {
				seen.X, seen.Y = f.x-box.W/2, f.y-box.H/2
			} else {
				seen.X, seen.Y = min(max(box.X, f.x-box.W), f.x), f.y-box.H/2
			}
			least = min(least, boxDistance(seen, box))
		}
	}
	return least
}

func TestTheClientSeesTheScene(t *testing.T) {
	const seed, ticks, delay = 3, 120, 30 * time.Millisecond
	eachGame(t, func(r *servertest.Rig, game *minigames.Definition) {
		for _, jitter := range []time.Duration{0, 40 * time.Millisecond} {
			ada := join(r, "Ada", testclient.Link{Delay: delay, Jitter: jitter, Seed: 2})
			goAt := ada.start(fmt.Sprint("/minigame ", game.ID, " seed=", seed))
			scenes := drawIdleScenes(r, game, seed, ticks+3, minigames.Millis((2*delay+jitter).Milliseconds())+50)
			compared := 0
			for tick := 9; tick < ticks; tick += 7 {
				r.Pass(time.Until(goAt.Add(time.Duration(tick) * testclient.Tick)))
				ada.look()
				for _, shape := range scenes[tick] {
					allowed, steady := scenes.tolerance(shape, tick, jitter)
					if steady && ada.board.distanceTo(shape) > allowed {
						r.T.Errorf("with %v of jitter, at tick %d, %v is %.1f units from %v; %.1f are allowed",
							jitter, tick, shape.Key, ada.board.distanceTo(shape), shape.Box, allowed)
					} else if steady {
						compared++
					}
				}
			}
			if compared < 100 {
				r.T.Errorf("only %d shapes were compared", compared)
			}
			ada.Close()
		}
	})
}

func TestNothingHidesTheBoardAndItFitsTheView(t *testing.T) {
	scenario(t, "", func(r *servertest.Rig) {
		ada := joinQuietly(r, "Ada")
		for game, mostDegrees := range map[string]float64{"timing": 50, "whack": 35.1, "merge": 35.1} {
			ada.start("/play " + game)
			degrees := 2 * math.Atan(300*ada.frame.unit) * 180 / math.Pi
			if degrees > mostDegrees || degrees < 30 {
				r.T.Errorf("%s is %.1f degrees high", game, degrees)
			}
			me := ada.Player.Player()
			if degrees/2+math.Abs(me.Pitch) > 70/2 ||
				!near(ada.frame.left/ada.frame.unit, -400) || !near(ada.frame.top/ada.frame.unit, 300) ||
				math.Abs(math.Sin(me.Yaw*math.Pi/180)+ada.frame.forward.X)+
					math.Abs(math.Cos(me.Yaw*math.Pi/180)-ada.frame.forward.Z) > 0.01 {
				r.T.Errorf("in %s the player does not face the whole board: %+v, %+v", game, me, ada.frame)
			}
			reach := ada.frame.origin.Sub(ada.frame.eye).Len()
			for i := range 5 * 5 * 10 {
				ray := ada.frame.point(float64(i%5*200), float64(i/5%5*150)).Sub(ada.frame.eye)
				at := ada.frame.eye.Add(ray.Mul(reach * float64(i/25+1) / 10))
				block := ada.BlockAt(int(math.Floor(at.X)), int(math.Floor(at.Y)), int(math.Floor(at.Z)))
				if block.Name != "air" {
					r.T.Fatalf("%s at %v is in front of the board", block.Name, at)
				}
			}
		}
	})
}
