package contests_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/engine/sound"
)

func audienceOf(p *servertest.Player) []testclient.Entity {
	return slices.DeleteFunc(p.Entities("player"), func(e testclient.Entity) bool { return e.Name != "~" })
}

func bodyOf(p *servertest.Player, name string) (body testclient.Entity) {
	for _, e := range p.Entities("player") {
		if e.Name == name {
			body = e
		}
	}
	return body
}

func TestTheAudienceCheersGaspsAndWaves(t *testing.T) {
	config := straightToTheGame("phases.introduction: 2s", "phases.presentation: 3s",
		"phases.move-selection: 3s", "phases.turn: 3s", "rounds: 2")
	onEveryTapServer(t, config, func(r *servertest.Rig) {
		ada := r.Join("Ada")
		ada.Do("/partner fox") // Its first move is nothing to a cute contest, so it leaves the meter alone.
		ada.Do("/contest join cute")
		ada.Reaches("pick a move")
		seats := audienceOf(ada)
		if len(seats) != 20 || !slices.ContainsFunc(seats, func(e testclient.Entity) bool { return e.Swings > 0 }) {
			r.T.Fatalf("there is no audience of 20 that has cheered: %+v", seats)
		}
		bursts := len(ada.Particles())
		ada.Do("/contest move 1")
		r.Pass(2 * time.Second)
		if bursts = len(ada.Particles()) - bursts; bursts < 8 {
			r.T.Errorf("a move came with %d bursts of particles", bursts)
		}

		ada.Hears("did not pick")
		const pose = 6
		if !slices.ContainsFunc(audienceOf(ada), func(e testclient.Entity) bool { return e.Metadata[pose].Int != 0 }) {
			r.T.Error("nobody flinched at a time-out")
		}
		r.Want(sidebarWords(ada), "▶ Ada", "Crowd | ■■□□□□□□□□")

		ada.Until("a board", ada.Seated)
		var risen []int
		ada.Until("a whole wave", func() bool {
			for i, fan := range audienceOf(ada) {
				if fan.Position.Y > seats[i].Position.Y+0.3 && !slices.Contains(risen, i) {
					risen = append(risen, i)
				}
			}
			return len(risen) == len(seats)
		})
		if !slices.IsSorted(risen) {
			r.T.Errorf("the fans rose in the order %v", risen)
		}
	})
}

func TestThePodiumPutsTheWinnerHighest(t *testing.T) {
	onEveryTapServer(t, quickHall(noGame, noBots), func(r *servertest.Rig) {
		ada, bob := r.Join("Ada"), r.Join("Bob")
		playWithWinner(ada, bob, "cool")
		ada.Hears("You won")
		r.Pass(500 * time.Millisecond)
		first, second := ada.Player().Position, bob.Player().Position
		if first.Y <= second.Y || bodyOf(bob, "Ada").Position.Sub(first).Len() > 0.01 {
			r.T.Errorf("the winner stands at %v, and the runner-up at %v", first, second)
		}
		if step := ada.BlockAt(int(math.Floor(first.X)), int(first.Y)-1, int(math.Floor(first.Z))); step.Name == "air" {
			r.T.Error("the winner stands on air")
		}
		r.Want(ada.Title().Title, "You win!")
		r.Want(bob.Title().Title, "You came #2")
	})
}

func TestPlayersInAHallSeeEachOtherAndCannotFallOut(t *testing.T) {
	onEveryTapServer(t, quickHall(), func(r *servertest.Rig) {
		ada, bob := r.Join("Ada"), r.Join("Bob")
		ada.Do("/contest join")
		bob.Do("/contest join")
		mark := ada.Player().Position
		ada.WalkTo(mark.Add(testclient.Vec{X: 2, Z: 1}))
		r.Pass(time.Second)
		if seen := bodyOf(bob, "Ada").Position; seen.Sub(ada.Player().Position).Len() > 0.01 || seen == mark {
			r.T.Errorf("Ada is at %v, and Bob sees her at %v", ada.Player().Position, seen)
		}
		ada.MoveTo(mark.Add(testclient.Vec{Y: -100}))
		r.Pass(time.Second)
		if own := ada.Player(); own.Position != mark || own.GameMode != "adventure" || !own.Invulnerable {
			r.T.Errorf("after a fall, Ada is %+v", own)
		}
		items := ada.Hotbar()[0].Type
		ada.Drop()
		r.Pass(time.Second)
		if ada.Hotbar()[0].Type != items {
			r.T.Error("Ada dropped her item")
		}
	})
}

func notesSince(p *servertest.Player, from time.Time) []testclient.Sound {
	return slices.DeleteFunc(p.Sounds(), func(s testclient.Sound) bool {
		return !strings.HasPrefix(s.Category, "record") || s.At.Before(from)
	})
}

// wantTune checks that the last two seconds' notes were those of a tune, each at its own time and at volume 0.6.
func wantTune(r *servertest.Rig, p *servertest.Player, name string) {
	r.T.Helper()
	track, err := music.NewLibrary("").Track(name)
	r.Must(err)
	heard := notesSince(p, time.Now().Add(-2*time.Second))
	for start := range track.Notes {
		played := track.Notes[start:min(start+len(heard), len(track.Notes))]
		if len(heard) > 2 && slices.EqualFunc(heard, played, func(got testclient.Sound, want sound.Note) bool {
			return got.At.Sub(heard[0].At) == want.At-played[0].At && float32(got.Pitch) == want.Pitch &&
				math.Abs(got.Volume-0.6*float64(want.Volume)) < 0.001
		}) {
			return
		}
	}
	r.T.Errorf("these are not the notes of %s: %+v", name, heard)
}

func TestEachPhaseHasItsTuneWhichPausesForTheGame(t *testing.T) {
	config := quickHall("phases.introduction: 4s", "phases.move-selection: 4s", "phases.judging: 4s",
		"phases.results: 4s", "phases.game-results: 4s")
	onEveryTapServer(t, config, func(r *servertest.Rig) {
		ada, fan := r.Join("Ada"), r.Join("Fan")
		plays := func(bar, tune string) {
			r.T.Helper()
			ada.Reaches(bar)
			r.Pass(2500 * time.Millisecond)
			wantTune(r, ada, tune)
		}
		ada.Do("/contest join beauty")
		plays("Waiting for players", "registration")
		ada.Use(0)
		plays("The show begins", "introduction")
		plays("pick a move", "beauty")
		servertest.PickMoves(ada)
		fan.Do("/contest spectate") // There is no judging without a second person.

		ada.Until("a board", ada.Seated)
		seated := time.Now()
		ada.Reads("taps 0")
		for _, note := range notesSince(ada, seated) {
			if left := 1 - note.At.Sub(seated).Seconds(); note.Volume > 0.6*left+0.001 {
				r.T.Errorf("%v into the fade, a note has volume %v", note.At.Sub(seated), note.Volume)
			}
		}
		ada.Reads(". Ada")
		r.Pass(2 * time.Second)
		if len(notesSince(ada, seated.Add(time.Second))) == 0 {
			r.T.Error("the tune did not come back after the game")
		}
		plays("Vote for your favourite", "judging")
		plays("Results!", "results")
	})
}

func TestMutingSilencesTheTunesButNotAGamesSong(t *testing.T) {
	onTapServer(t, quickHall("minigames.category-mapping: {cool: rhythm}"), func(r *servertest.Rig) {
		ada := r.Join("Ada")
		ada.Do("/contest join cool")
		ada.Use(7)
		r.Want(ada.Hotbar()[7].Name, "Turn music on")
		muted := time.Now()
		ada.Use(0)
		ada.Until("a board", ada.Seated)
		if notes := notesSince(ada, muted); len(notes) > 0 {
			r.T.Errorf("muted, Ada heard %+v", notes)
		}
		r.Pass(20 * time.Second)
		notes := notesSince(ada, muted)
		betweenTicks := func(s testclient.Sound) bool { return s.At.Sub(notes[0].At)%testclient.Tick != 0 }
		if !slices.ContainsFunc(notes, betweenTicks) {
			r.T.Errorf("none of the song's %d notes came between ticks", len(notes))
		}
	})
}
