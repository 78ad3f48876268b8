package board

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/timing"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/stage"
)

const (
	fairnessSeeds = 200
	// linkJitter is added to or taken from every packet's journey, each way.
	linkJitter minigames.Millis = 20
)

// With -v it also plays without compensation, and prints the figures of docs/dev/simulations.md.
func TestScoresAreFairAtAnyPing(t *testing.T) {
	if testing.Short() {
		t.Skip("a fair mean needs every seed")
	}
	sources, err := messages.Shipped(stage.Games())
	if err != nil {
		t.Fatal(err)
	}
	language := lang.NewCatalog(lang.English, sources).For(lang.English)
	for _, game := range stage.Games() {
		t.Run(game.ID, func(t *testing.T) {
			t.Parallel()
			setup, _, err := music.NewLibrary("").Prepare(game, minigames.Setup{Band: minigames.DefaultBand})
			if err != nil {
				t.Fatal(err)
			}
			trial := lagTrial{game: game, setup: setup, language: language}
			direct := trial.mean(t)
			if direct < 0.95 {
				t.Fatalf("the client scores only %.3f with no delay, so it cannot show what delay costs", direct)
			}
			row := fmt.Sprintf("| `%s` | %.1f |", game.ID, 100*direct)
			for _, trial.roundTrip = range []minigames.Millis{100, 200, 300} {
				trial.jitter, trial.uncompensated = linkJitter, false
				delayed := trial.mean(t)
				if math.Abs(delayed-direct) > 0.03*direct {
					t.Errorf("at %d ms the mean is %.3f, against %.3f with no delay", trial.roundTrip, delayed, direct)
				}
				if testing.Verbose() {
					trial.uncompensated = true
					row += fmt.Sprintf(" %.1f | %.1f |", 100*delayed, 100*trial.mean(t))
				}
			}
			t.Log(row)
		})
	}
}

// lagTrial is a game played over one kind of link.
type lagTrial struct {
	game              *minigames.Definition
	setup             minigames.Setup
	language          *lang.Language
	roundTrip, jitter minigames.Millis
	uncompensated     bool
}

func (trial lagTrial) mean(t *testing.T) float64 {
	t.Helper()
	total := 0.0
	for seed := range uint32(fairnessSeeds) {
		trial.setup.Seed = seed
		run, err := trial.game.NewRun(trial.setup)
		if err != nil {
			t.Fatal(err)
		}
		trial.play(run, minigames.NewRand(^seed))
		total += run.Result().Score
	}
	return total / fairnessSeeds
}

// play steps a server and a client, whose ticks are out of phase, until the run ends.
func (trial lagTrial) play(run *minigames.Run, chance *minigames.Rand) {
	journey := func() minigames.Millis { return trial.roundTrip/2 + chance.Wait(-trial.jitter, trial.jitter) }
	goAt := time.Unix(1_000_000, 0)
	span := func(ms minigames.Millis) time.Duration { return time.Duration(ms) * time.Millisecond }
	lag := func() timing.Lag {
		var pings [9]time.Duration
		for i := range pings {
			pings[i] = span(journey() + journey())
		}
		slices.Sort(pings[:5])
		recent := pings[2]
		slices.Sort(pings[:])
		if trial.uncompensated {
			return timing.Lag{Offset: timing.DefaultOffset}
		}
		return timing.Lag{Median: pings[4], Least: pings[0], Recent: recent, Offset: timing.DefaultOffset}
	}
	place := InFrontOf(protocol.Vec3{}, 0, false)
	play := NewPlay(run, NewController(place, run.Controls()), goAt, lag)
	client := newWatcher(trial.game.ID)
	var tap displayTap
	tap.display = NewDisplay(&tap, new(entity.IDs), trial.language, place)
	down, up := slowLink[[]sighting]{journey: journey}, slowLink[protocol.Keys]{journey: journey}

	var whole, watched minigames.Scene
	phase := chance.Wait(0, tick-1)
	for now := chance.Wait(0, tick-1); !run.Over(); now += tick {
		up.deliver(now, func(at minigames.Millis, keys protocol.Keys) {
			play.Handle(protocol.Event{Kind: protocol.KindKeys, Keys: keys, At: goAt.Add(span(at))})
		})
		play.Advance(goAt.Add(span(now)))
		run.Draw(timing.SceneTime(goAt, goAt.Add(span(now))), &whole)
		// Each shape is sent apart from the others, so leaving out the scenery changes nothing but the test's speed.
		watched.Reset(whole.Game)
		for i := range whole.Shapes {
			if client.watches(whole.Shapes[i].Key) {
				watched.Shapes = append(watched.Shapes, whole.Shapes[i])
			}
		}
		if sent := tap.show(&watched, now); len(sent) > 0 {
			down.send(now, sent)
		}

		clientNow := now + phase
		down.deliver(clientNow, func(_ minigames.Millis, sent []sighting) { client.receive(clientNow, sent) })
		if keys, changed := client.tick(clientNow); changed {
			up.send(clientNow, keys)
		}
	}
}

// slowLink is one direction of a TCP connection: late by varying amounts, but in order.
type slowLink[T any] struct {
	journey  func() minigames.Millis
	packets  []T
	arrivals []minigames.Millis
	latest   minigames.Millis
}

func (l *slowLink[T]) send(now minigames.Millis, packet T) {
	l.latest = max(l.latest, now+l.journey())
	l.packets, l.arrivals = append(l.packets, packet), append(l.arrivals, l.latest)
}

func (l *slowLink[T]) deliver(now minigames.Millis, receive func(at minigames.Millis, packet T)) {
	for len(l.packets) > 0 && l.arrivals[0] <= now {
		receive(l.arrivals[0], l.packets[0])
		l.packets, l.arrivals = l.packets[1:], l.arrivals[1:]
	}
}

// sighting is what one packet says of an entity, in board units: its look, and where to slide in how long.
type sighting struct {
	entity int32
	gone   bool
	name   string
	label  minigames.Label
	to     minigames.Box
	takes  minigames.Millis
}

// displayTap is a viewer that keeps a sighting for each packet that a display sends it.
type displayTap struct {
	display *Display
	version protocol.Version
	sent    []sighting
}

func (tap *displayTap) Version() *protocol.Version { return &tap.version }

func (tap *displayTap) Send(packet protocol.Packet) {
	switch packet := packet.(type) {
	case *protocol.Metadata:
		tap.sent = append(tap.sent, sighting{entity: packet.Entity})
	case *protocol.RemoveEntities:
		for _, entity := range packet.Entities {
			tap.sent = append(tap.sent, sighting{entity: entity, gone: true})
		}
	}
}

// show reads the packets' values from the sent shapes that they were made from, as a packet's fields are opaque.
func (tap *displayTap) show(scene *minigames.Scene, now minigames.Millis) []sighting {
	tap.sent = nil
	tap.display.Show(scene, now)
	for i, sent := range tap.sent {
		for at, e := range tap.display.entries[scene.Kept:] {
			if f, shape := &tap.display.sent[e.sentShape], scene.Shapes[at]; f.entity == sent.entity {
				tap.sent[i] = sighting{
					sent.entity, false, shape.Key.Name, shape.Label, f.motion.to,
					minigames.Millis(f.motion.ticks()) * tick,
				}
			}
		}
	}
	return tap.sent
}
