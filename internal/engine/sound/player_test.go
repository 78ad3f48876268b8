package sound_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/dev/songtest"
	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/nbs"
)

const ms = time.Millisecond

func at(offset time.Duration) time.Time { return time.Unix(1e9, 0).Add(offset) }

// steady has a note every 250 ms for 4 s.
func steady() *sound.Track {
	t := &sound.Track{Length: 4 * time.Second}
	for i := range 16 {
		t.Notes = append(t.Notes, sound.Note{At: time.Duration(i) * 250 * ms, Volume: 1})
	}
	return t
}

// heard is a note: when it was sent and where it lies in the track, in ms, and its volume in percent.
type heard [3]int

// listen does what a hall does, until just before a time.
func listen(p *sound.Player, until time.Duration) (notes []heard) {
	for next, ok := p.Next(); ok && next.Before(at(until)); next, ok = p.Next() {
		for _, n := range p.Due(next, nil) {
			percent := int(math.Round(100 * float64(n.Volume)))
			notes = append(notes, heard{int(next.Sub(at(0)) / ms), int(n.At / ms), percent})
		}
	}
	return notes
}

func expect(t *testing.T, got []heard, want ...heard) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("heard %v, want %v", got, want)
	}
}

func TestPauseAndResumeFadeAndKeepThePlace(t *testing.T) {
	var p sound.Player
	p.Loop(steady(), at(0), 0.6)
	expect(t, listen(&p, 500*ms), heard{0, 0, 60}, heard{250, 250, 60})
	p.Pause(at(500 * ms))
	p.Pause(at(600 * ms))
	expect(t, listen(&p, time.Hour),
		heard{500, 500, 60}, heard{750, 750, 45}, heard{1000, 1000, 30}, heard{1250, 1250, 15})
	p.Resume(at(10 * time.Second))
	p.Resume(at(10100 * ms))
	expect(t, listen(&p, 11300*ms),
		heard{10250, 1750, 15}, heard{10500, 2000, 30}, heard{10750, 2250, 45},
		heard{11000, 2500, 60}, heard{11250, 2750, 60})
}

func TestResumingInMidFadeDoesNotJump(t *testing.T) {
	var p sound.Player
	p.Play(steady(), at(0), 1)
	p.Pause(at(0))
	expect(t, listen(&p, 500*ms), heard{0, 0, 100}, heard{250, 250, 75})
	p.Resume(at(500 * ms))
	expect(t, listen(&p, 1100*ms), heard{500, 500, 50}, heard{750, 750, 75}, heard{1000, 1000, 100})
}

func TestStopIsFinal(t *testing.T) {
	var p sound.Player
	expect(t, listen(&p, time.Hour))
	p.Loop(steady(), at(0), 1)
	p.Stop()
	p.Resume(at(0))
	expect(t, listen(&p, time.Hour))
}

func TestPlayObeysTheSongsRepeats(t *testing.T) {
	track := steady()
	track.LoopStart, track.Repeats = 3500*ms, 2
	var p sound.Player
	p.Play(track, at(0), 1)
	expect(t, listen(&p, time.Hour)[16:],
		heard{4000, 3500, 100}, heard{4250, 3750, 100}, heard{4500, 3500, 100}, heard{4750, 3750, 100})
}

func TestAStallSkipsStaleNotes(t *testing.T) {
	var p sound.Player
	p.Loop(steady(), at(0), 1)
	if notes := p.Due(at(time.Minute+600*ms), nil); len(notes) != 1 || notes[0].At != 500*ms {
		t.Errorf("got %v", notes)
	}
	expect(t, listen(&p, time.Minute+time.Second), heard{60750, 750, 100})
}

func TestNoDriftAfterFiveMinutes(t *testing.T) {
	for _, tempo := range []float64{11.46, 40} {
		track, err := libraryOf(t, songtest.Tune(tempo, 1, slices.Repeat([]int{45}, 64)...)).Track("a")
		if err != nil {
			t.Fatal(err)
		}
		var p sound.Player
		p.Loop(track, at(0), 1)
		for tick := range int(300 * tempo) {
			next, _ := p.Next()
			off := next.Sub(at(0)).Seconds() - float64(tick)/tempo
			if math.Abs(off) > 1e-6 || len(p.Due(next.Add(3*ms), nil)) != 1 {
				t.Fatalf("at %v ticks a second, tick %d is %v s off", tempo, tick, off)
			}
		}
	}
}

func TestPlayingAllocatesNothing(t *testing.T) {
	var p sound.Player
	p.Loop(steady(), at(0), 1)
	notes := make([]sound.Note, 0, 16)
	if allocs := testing.AllocsPerRun(100, func() {
		next, _ := p.Next()
		notes = p.Due(next, notes[:0])
	}); allocs != 0 || len(notes) != 1 {
		t.Errorf("%v allocations for %v", allocs, notes)
	}
}

// BenchmarkLateness plays for 30 s in real time, sleeping until each note as a
// hall does, and reports how late the notes are handed over.
func BenchmarkLateness(b *testing.B) {
	for _, tempo := range []float64{11.46, 40} {
		b.Run(fmt.Sprint(tempo), func(b *testing.B) {
			track, err := libraryOf(b, songtest.Tune(tempo, 1, slices.Repeat([]int{45}, int(30*tempo))...)).Track("a")
			if err != nil {
				b.Fatal(err)
			}
			var late []time.Duration
			for b.Loop() {
				var p sound.Player
				p.Play(track, time.Now(), 1)
				for next, ok := p.Next(); ok; next, ok = p.Next() {
					time.Sleep(time.Until(next))
					p.Due(time.Now(), nil)
					late = append(late, time.Since(next))
				}
			}
			slices.Sort(late)
			b.ReportMetric(late[len(late)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}

// libraryOf holds one song, named "a".
func libraryOf(tb testing.TB, song *nbs.Song) *music.Library {
	return music.NewLibrary(songtest.Folder(tb, songtest.File{Name: "a.nbs", Data: songtest.Encode(tb, song)}))
}
