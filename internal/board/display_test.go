package board

import (
	"bytes"
	"testing"

	"github.com/contesthall/contesthall/internal/messages"
	"github.com/contesthall/contesthall/internal/music"
	"github.com/contesthall/contesthall/internal/protocol"
	"github.com/contesthall/contesthall/internal/repertoire"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// recorder is a viewer of its own copy of a replay, who keeps the bytes that it is sent.
type recorder struct {
	version  *protocol.Version
	display  *Display
	playback *minigames.Playback
	scene    minigames.Scene
	sent     []byte
}

func (r *recorder) Version() *protocol.Version { return r.version }
func (r *recorder) Send(p protocol.Packet)     { r.sent = r.version.Append(r.sent, p) }

func sloppyReplay(t *testing.T, game *minigames.Definition, seed uint32) minigames.Replay {
	t.Helper()
	setup, _, err := repertoire.Prepare(music.NewLibrary(""), game, minigames.Setup{Seed: seed, Band: minigames.DefaultBand})
	if err != nil {
		t.Fatal(err)
	}
	grades := minigames.NewRand(seed)
	run, err := minigames.Autoplay(game, setup, seed, func(int) minigames.Grade { return minigames.Grade(min(grades.Below(8), 3)) })
	if err != nil {
		t.Fatal(err)
	}
	return run.Replay()
}

func TestShortCutsChangeNothingThatIsSent(t *testing.T) {
	games := all.Games()
	sources, err := messages.Shipped(games)
	if err != nil {
		t.Fatal(err)
	}
	language := messages.NewCatalog(messages.English, sources).For(messages.English)
	version, _ := protocol.NewVersions().Get(777)
	for _, game := range games {
		t.Run(game.ID, func(t *testing.T) {
			for seed, delay := range []minigames.Millis{50, 450} {
				replay := sloppyReplay(t, game, uint32(seed))
				quick, thorough := &recorder{version: version}, &recorder{version: version}
				for _, r := range []*recorder{quick, thorough} {
					r.display = NewDisplay(r, language, Before(protocol.Vec3{}, 0, false))
					if r.playback, err = replay.Play(games); err != nil {
						t.Fatal(err)
					}
				}
				lateness := minigames.NewRand(7)
				for beat := minigames.Millis(0); beat < 35_000; beat += tick {
					now := beat + lateness.Wait(0, 12)
					quick.playback.Advance(now - delay)
					quick.playback.Run().Redraw(now, &quick.scene)
					quick.display.Show(&quick.scene, now)

					clearShortCuts(thorough.display)
					thorough.playback.Advance(now - delay)
					thorough.playback.Run().Draw(now, &thorough.scene)
					thorough.display.Show(&thorough.scene, now)

					if !bytes.Equal(quick.sent, thorough.sent) || beat == 0 && len(quick.sent) == 0 {
						t.Fatalf("seed %d, at %d ms: sent\n%x, want\n%x", seed, now, quick.sent, thorough.sent)
					}
					quick.sent, thorough.sent = nil, nil
				}
			}
		})
	}
}

// clearShortCuts makes the next Show compare every shape with its figure.
func clearShortCuts(d *Display) {
	for i := range d.entries {
		d.entries[i].print = 0
	}
}
