package board

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// recorder is a viewer of its own copy of a replay, who keeps the bytes that it is sent.
type recorder struct {
	version  *protocol.Version
	display  *Display
	aim      *Controller
	playback *minigames.Playback
	scene    minigames.Scene
	sent     []byte
}

func newRecorder(t testing.TB, version *protocol.Version, language *lang.Language, replay minigames.Replay) *recorder {
	t.Helper()
	playback, err := replay.Play(all.Games())
	if err != nil {
		t.Fatal(err)
	}
	place := InFrontOf(protocol.Vec3{}, 0, true)
	r := &recorder{version: version, playback: playback, aim: NewController(place, playback.Run().Controls())}
	r.display = NewDisplay(r, new(entity.IDs), language, place)
	return r
}

func (r *recorder) Version() *protocol.Version { return r.version }
func (r *recorder) Send(p protocol.Packet)     { r.sent = r.version.Append(r.sent, p) }

func (r *recorder) show(now minigames.Millis) {
	r.aim.Highlight(&r.scene)
	r.display.Show(&r.scene, now)
	for _, cue := range r.scene.Cues {
		r.sent = fmt.Append(r.sent, cue)
	}
}

func sloppyReplay(t testing.TB, game *minigames.Definition, seed uint32, settings minigames.Settings) minigames.Replay {
	t.Helper()
	setup, _, err := music.NewLibrary("").Prepare(game, minigames.Setup{
		Seed: seed, Settings: settings, Band: minigames.DefaultBand,
	})
	if err != nil {
		t.Fatal(err)
	}
	grades := minigames.NewRand(seed)
	run, err := minigames.Autoplay(game, setup, seed, func(int) minigames.Grade {
		return minigames.Grade(min(grades.Below(8), 3))
	})
	if err != nil {
		t.Fatal(err)
	}
	return run.Replay()
}

func english(t testing.TB) *lang.Language {
	t.Helper()
	sources, err := messages.Shipped(all.Games())
	if err != nil {
		t.Fatal(err)
	}
	return lang.NewCatalog(lang.English, sources).For(lang.English)
}

func TestShortCutsChangeNothingThatIsSent(t *testing.T) {
	language := english(t)
	for _, game := range all.Games() {
		t.Run(game.ID, func(t *testing.T) {
			compareShortCuts(t, language, sloppyReplay(t, game, 0, nil), 50)
			compareShortCuts(t, language, sloppyReplay(t, game, 1, nil), 450)
		})
	}
}

func TestRhythmIsOftenSteadyWhateverItsSettings(t *testing.T) {
	language := english(t)
	for _, settings := range []minigames.Settings{
		nil, {"note-speed": "4", "lane-count": "1"}, {"note-speed": "0.25", "lane-count": "5"},
		{"difficulty": "expert", "good-window": "600"},
	} {
		steady := compareShortCuts(t, language, sloppyReplay(t, all.Games().Find("rhythm"), 2, settings), 130)
		if steady < 20 {
			t.Errorf("%v: only %d ticks were steady", settings, steady)
		}
	}
}

// compareShortCuts shows a replay with every short cut and with none, and counts the ticks that were not drawn.
func compareShortCuts(t *testing.T, language *lang.Language, replay minigames.Replay, delay minigames.Millis) int {
	steady := 0
	t.Helper()
	version, _ := protocol.NewVersions().Get(777)
	quick, thorough := newRecorder(t, version, language, replay), newRecorder(t, version, language, replay)
	chance, look := minigames.NewRand(7), protocol.Event{Kind: protocol.KindMove, HasRotation: true}
	for beat := minigames.Millis(0); beat < 35_000; beat += tick {
		now := beat + chance.Wait(0, 12)
		if chance.Below(20) == 0 {
			look.Yaw, look.Pitch = float32(chance.Between(-20, 20)), float32(chance.Between(-15, 15))
		}
		for _, r := range []*recorder{quick, thorough} {
			r.sent = nil
			r.aim.Handle(look)
			r.playback.Advance(now - delay)
		}
		if quick.display.Steady(quick.playback.Run(), quick.aim, now) {
			steady++
		} else {
			quick.playback.Run().Redraw(now, &quick.scene)
			quick.show(now)
		}
		clearFingerprints(thorough.display)
		thorough.playback.Run().Draw(now, &thorough.scene)
		thorough.show(now)
		if !bytes.Equal(quick.sent, thorough.sent) || beat == 0 && len(quick.sent) == 0 {
			t.Fatalf("%v, %d ms behind, at %d ms: sent\n%x, want\n%x", replay.Setup.Settings, delay, now, quick.sent,
				thorough.sent)
		}
	}
	return steady
}

// clearFingerprints makes the next Show compare every shape with its sentShape.
func clearFingerprints(d *Display) {
	for i := range d.entries {
		d.entries[i].fingerprint = 0
	}
}

func tapReplay(t *testing.T, language *lang.Language, game *minigames.Definition) (*displayTap, *minigames.Playback) {
	t.Helper()
	playback, err := sloppyReplay(t, game, 1, nil).Play(all.Games())
	if err != nil {
		t.Fatal(err)
	}
	tap := new(displayTap)
	tap.display = NewDisplay(tap, new(entity.IDs), language, InFrontOf(protocol.Vec3{}, 0, false))
	return tap, playback
}

func TestTheScreensBeforeGOStandStill(t *testing.T) {
	language := english(t)
	for _, game := range all.Games() {
		tap, playback := tapReplay(t, language, game)
		var scene minigames.Scene
		packets := 0
		for now := -screens.ExplainerTime - screens.CountdownTime; now < 0; now += tick {
			screens.Launch(playback.Run(), now, &scene)
			for _, sent := range tap.show(&scene, now) {
				there := slices.ContainsFunc(scene.Shapes, func(s minigames.Shape) bool {
					return s.Key.Name == sent.name && s.Box == sent.to
				})
				if packets++; !sent.gone && sent.name != "~wait" && (!there || sent.takes != 0) {
					t.Fatalf("%s, at %d ms: %+v", game.ID, now, sent)
				}
			}
		}
		if packets < len(scene.Shapes) || packets > len(scene.Shapes)+20 {
			t.Errorf("%s: %d packets for %d shapes", game.ID, packets, len(scene.Shapes))
		}
	}
}

// BenchmarkSong is one viewer's whole song. What it allocates sets how often a busy server collects garbage.
func BenchmarkSong(b *testing.B) {
	version, _ := protocol.NewVersions().Get(777)
	language, replay := english(b), sloppyReplay(b, all.Games().Find("rhythm"), 1, nil)
	b.ReportAllocs()
	for b.Loop() {
		r := newRecorder(b, version, language, replay)
		for now := minigames.Millis(0); !r.playback.Run().Over(); now += tick {
			r.playback.Advance(now)
			r.playback.Run().Redraw(now, &r.scene)
			r.sent = r.sent[:0]
			r.display.Show(&r.scene, now)
		}
	}
}

// eachSighting shows the first 20 seconds of every game. Shape is nil for one that has gone.
func eachSighting(t *testing.T, visit func(game string, now minigames.Millis, sent sighting, shape *minigames.Shape)) {
	language := english(t)
	for _, game := range all.Games() {
		tap, playback := tapReplay(t, language, game)
		var scene minigames.Scene
		for now := minigames.Millis(0); now <= 20_000; now += tick {
			playback.Advance(now - tick)
			if playback.Run().Draw(now, &scene); now == 20_000 {
				scene = minigames.Scene{}
			}
			for _, sent := range tap.show(&scene, now) {
				var shape *minigames.Shape
				for i, e := range tap.display.entries[scene.Kept:] {
					if tap.display.sent[e.sentShape].entity == sent.entity && !sent.gone {
						shape = &scene.Shapes[i]
					}
				}
				visit(game.ID, now, sent, shape)
			}
		}
	}
}

// A client that gets a new shape and its glide in one of its ticks draws the shape at the glide's end.
func TestAShapeGetsNoLongGlideInItsFirstTwoTicks(t *testing.T) {
	boxes, placedAt, glides := map[int32]minigames.Box{}, map[int32]minigames.Millis{}, 0
	eachSighting(t, func(game string, now minigames.Millis, sent sighting, _ *minigames.Shape) {
		before, shown := boxes[sent.entity]
		switch boxes[sent.entity] = sent.to; {
		case sent.gone:
			delete(boxes, sent.entity)
		case !shown || sent.takes == 0 && gap(before, sent.to) > teleportGap:
			placedAt[sent.entity] = now
		case sent.takes > tick:
			if glides++; now-placedAt[sent.entity] < 2*tick {
				t.Fatalf("%s: %s glides at %d ms, and was placed at %d", game, sent.name, now, placedAt[sent.entity])
			}
		}
	})
	if glides < 500 {
		t.Errorf("only %d glides were checked", glides)
	}
}

func TestAQuickShapeIsNotSentFarPastItsEnd(t *testing.T) {
	ends := 0
	eachSighting(t, func(game string, now minigames.Millis, sent sighting, shape *minigames.Shape) {
		if shape == nil || atRest(shape, now) || now+sent.takes <= shape.Until {
			return
		}
		if ends++; gap(sent.to, shape.To) > 32 {
			t.Fatalf("%s, at %d ms: %s is sent to %v, and stops at %v", game, now, sent.name, sent.to, shape.To)
		}
	})
	if ends < 100 {
		t.Errorf("only %d ends were checked", ends)
	}
}
