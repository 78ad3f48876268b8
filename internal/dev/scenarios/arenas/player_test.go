package arenas

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/minigames"
)

type vec = testclient.Vec

// longestWait is the most fake time that a player waits for GO, or for the end of a game.
const longestWait = 3 * time.Minute

// player is a client with a body, and a person's reactions.
//
// Several play on one server at once, each on a goroutine of its own. So from awaitGo on, a player waits only by the
// methods here or by time.Sleep: the rig's Pass, and so Until, Do and the like, are for one goroutine at a time.
type player struct {
	*servertest.Player
	r *servertest.Rig
	// hand is where the player's delays and errors come from.
	hand *rand.Rand
	// goAt is when GO was heard, and origin is the world's place for the plot's 0, 0, 0.
	goAt   time.Time
	origin vec
	// looked, if set, is called at each look that playing takes.
	looked func()
}

// join logs a player in over a link with this round trip.
func join(r *servertest.Rig, name string, protocol int, ping time.Duration) *player {
	r.T.Helper()
	return joinOver(r, name, protocol, testclient.Link{Delay: ping / 2})
}

func joinOver(r *servertest.Rig, name string, protocol int, link testclient.Link) *player {
	r.T.Helper()
	options := testclient.Options{Name: name, Protocol: protocol, Physics: true}
	joined, err := r.TryJoin(options, link)
	r.Must(err)
	return &player{Player: joined, r: r, hand: rand.New(rand.NewPCG(1, 1))}
}

// awaitGo waits for the next GO, at which the player must be standing at the arena's start. It reports whether it came.
func (p *player) awaitGo(arena *minigames.Arena) bool {
	for since := time.Now(); time.Since(since) < longestWait && !p.gone(); p.tick() {
		sounds := p.soundsSince(since)
		if i := slices.IndexFunc(sounds, func(s testclient.Sound) bool {
			return s.Name == "block.note_block.pling" && s.Pitch == 2 && s.Category == "player"
		}); i >= 0 {
			off := p.feet().Sub(vec(arena.Start))
			p.goAt, p.origin = sounds[i].At, vec{X: math.Round(off.X), Y: math.Round(off.Y), Z: math.Round(off.Z)}
			return true
		}
	}
	p.r.T.Errorf("%s never heard GO. Their chat:\n%s", p.Name, p.Transcript())
	return false
}

func (p *player) gone() bool {
	_, ended := p.Disconnected()
	return ended
}

// tick waits until just before the client's next tick, so that what the player does then is sent at once.
func (p *player) tick() {
	const early = time.Millisecond
	wait := p.UntilTick() - early
	if wait <= 0 {
		wait += testclient.Tick
	}
	time.Sleep(wait)
}

// playing waits a tick, and reports whether the game is still on.
func (p *player) playing() bool {
	if p.tick(); p.looked != nil {
		p.looked()
	}
	return !p.gone() && !p.seesResults() && time.Since(p.goAt) < longestWait
}

// seesResults reports whether the stars have come up since GO.
func (p *player) seesResults() bool {
	title := p.Title()
	return strings.Contains(title.Title, "★") && title.At.After(p.goAt) ||
		strings.Contains(p.ActionBar(), "SPACE: play again")
}

// until looks at every tick until a condition holds. It reports false if the game ends first.
func (p *player) until(holds func() bool) bool {
	for !holds() {
		if !p.playing() {
			return false
		}
	}
	return true
}

// react waits as long as a person takes to answer something that they could not foresee.
func (p *player) react() { time.Sleep(time.Duration(200+p.hand.IntN(100)) * time.Millisecond) }

// waitAbout waits for a moment that the player can see coming, and misses it by up to 20 ms either way.
func (p *player) waitAbout(d time.Duration) {
	time.Sleep(d + time.Duration(p.hand.IntN(41)-20)*time.Millisecond)
}

// click aims at a place in the world, presses the left button at the next tick, and lets go a tick later.
func (p *player) click(at vec) {
	p.LookAt(at)
	p.Tap(testclient.Attack)
	p.NextTick()
}

// use is click for the right button.
func (p *player) use(at vec) {
	p.LookAt(at)
	p.RightClick()
	p.NextTick()
}

// walk goes straight to a place in the world. It reports false if the game ends first.
func (p *player) walk(to vec) bool {
	p.WalkTo(to)
	return p.until(func() bool { return !p.Walking() })
}

func (p *player) feet() vec { return p.Client.Player().Position }

// onPlot is the world's place for one on the player's plot.
func (p *player) onPlot(x, y, z float64) vec { return p.origin.Add(vec{X: x, Y: y, Z: z}) }

// seenBlock is a block, and its middle in the world.
type seenBlock struct {
	testclient.Block
	middle vec
}

// blocks lists all but the air in a box of the plot, from its lowest corner to its highest.
func (p *player) blocks(low, high minigames.Cell) (seen []seenBlock) {
	for y := low.Y; y <= high.Y; y++ {
		for z := low.Z; z <= high.Z; z++ {
			for x := low.X; x <= high.X; x++ {
				if block := p.BlockAt(int(p.origin.X)+x, int(p.origin.Y)+y, int(p.origin.Z)+z); block.Name != "air" {
					seen = append(seen, seenBlock{block, p.onPlot(float64(x)+0.5, float64(y)+0.5, float64(z)+0.5)})
				}
			}
		}
	}
	return seen
}

func (p *player) soundsSince(since time.Time) []testclient.Sound {
	return slices.DeleteFunc(p.Sounds(), func(s testclient.Sound) bool { return s.At.Before(since) })
}

// meter reads the scale in the action bar, if there is one.
func (p *player) meter() (meter minigames.Meter, shown bool) {
	cells, needle, from, to := 0, -1, -1, -1
	for _, span := range p.ActionBarText() {
		for _, letter := range span.Text {
			if letter == '█' {
				needle = cells
			} else if letter != '|' {
				return meter, false
			}
			if span.Color == "green" {
				if to = cells + 1; from < 0 {
					from = cells
				}
			}
			cells++
		}
	}
	if needle < 0 || from < 0 {
		return meter, false
	}
	share := func(cell int) float64 { return float64(cell) / float64(cells) }
	return minigames.Meter{Needle: share(needle) + share(1)/2, From: share(from), To: share(to)}, true
}
