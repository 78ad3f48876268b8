package beatmap_test

import (
	"bytes"
	"image/png"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/songtest"
	"github.com/contesthall/contesthall/nbs"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

// longNotes has, in every 2 s, four notes of 250 ms and one that is followed by a second of nothing.
func longNotes() *nbs.Song {
	song := songtest.Song(4)
	for bar := range 10 {
		for i, key := range []int{40, 42, 44, 45, 47} {
			song.Notes = append(song.Notes, songtest.Note(8*bar+i, 0, nbs.Flute, key))
		}
	}
	return song
}

func TestLongNotesAreHeldOnHardAndExpert(t *testing.T) {
	for d, notes := range generate(t, perform(t, longNotes()), 3) {
		for _, n := range notes[:len(notes)-1] {
			want := 0
			if beatmap.Difficulty(d) >= beatmap.Hard && n.MS%2000 == 1000 {
				want = 750
			}
			if n.HoldMS != want {
				t.Fatalf("%v: %+v should be held for %d ms", beatmap.Difficulty(d), n, want)
			}
		}
	}
}

func TestAStatedLengthDecidesAHoldOverTheAccompaniment(t *testing.T) {
	for ticks, want := range map[int32]int{1: 0, 8: 750} {
		song := songtest.Song(8)
		for _, n := range longNotes().Notes {
			n.Tick, n.Duration = 2*n.Tick, 1
			if n.Tick%16 == 8 {
				n.Duration = ticks
			}
			if song.Notes = append(song.Notes, n); n.Tick%16 == 8 {
				song.Notes = append(song.Notes, songtest.Note(int(n.Tick)+1, 0, nbs.Hat, 45))
			}
		}
		notes := generate(t, perform(t, song), 3)[beatmap.Hard]
		i := slices.IndexFunc(notes, func(n beatmap.Note) bool { return n.MS == 3000 })
		if i < 0 || notes[i].HoldMS != want {
			t.Errorf("a note of %d ticks should be held for %d ms: %v", ticks, want, notes)
		}
	}
}

func TestAccompanimentMakesWayForAHold(t *testing.T) {
	song := songtest.Song(8)
	for tick := range 160 {
		if step := tick % 16; step <= 8 && step%2 == 0 {
			song.Notes = append(song.Notes, songtest.Note(tick, 0, nbs.Flute, 40+step))
		} else if step > 8 {
			song.Notes = append(song.Notes, songtest.Note(tick, 1, nbs.Hat, 45))
		}
	}
	notes := generate(t, perform(t, song), 3)[beatmap.Expert]
	if i := slices.IndexFunc(notes, func(n beatmap.Note) bool { return n.MS == 3000 }); i < 0 || notes[i].HoldMS < 450 {
		t.Errorf("the long note at 3 s is not held: %v", notes)
	}
}

func TestFitLeavesOneKeyDownAtATime(t *testing.T) {
	chart := beatmap.Chart{Lanes: 3, Notes: []beatmap.Note{
		{MS: 0, HoldMS: 5000}, {MS: 1000, Lane: 2, HoldMS: 400}, {MS: 1400, Lane: 1, HoldMS: 900},
	}}
	want := []beatmap.Note{{MS: 0, HoldMS: 850}, {MS: 1000, Lane: 2}, {MS: 1400, Lane: 1, HoldMS: 900}}
	if got, _, err := chart.Fit(3); err != nil || !slices.Equal(got.Notes, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestOnlyAChartThatNeedsItIsVersion2(t *testing.T) {
	if got := fixtureChart().Encode(); !bytes.Contains(got, []byte("\nversion: 1\n")) {
		t.Errorf("a chart of taps is written as\n%s", got)
	}
	want := fixtureChart()
	want.StartMS, want.Notes[2].HoldMS = 444, 600
	stored, err := os.ReadFile("testdata/version2.yml")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range [][]byte{stored, want.Encode()} {
		got, err := beatmap.Decode("c.yml", file)
		if err != nil || !reflect.DeepEqual(got, want) || beatmap.Edited(file) ||
			!bytes.Contains(file, []byte("\nversion: 2\n")) {
			t.Errorf("got %v, %v from\n%s", got, err, file)
		}
	}
}

func TestAHoldsTailGoesOnInTheNextRow(t *testing.T) {
	chart := beatmap.Chart{Lanes: 3, Notes: []beatmap.Note{{MS: 14_000, Lane: 2, HoldMS: 2500}}}
	var file bytes.Buffer
	if err := beatmap.DrawPNG(&file, chart, perform(t, songtest.Tune(1, 1, 40))); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	head := picture.At(1176, 110)
	if picture.At(1240, 110) != head || picture.At(170, 234) != head || picture.At(182, 234) == head {
		t.Error("the tail does not run from 14 s to 16.5 s")
	}
}

func TestRatingGrowsWithDensityBurstsChangesAndHolds(t *testing.T) {
	for _, c := range []struct {
		gaps       []int
		hold, want int
	}{
		{[]int{5000}, 0, 1}, {[]int{1000}, 0, 1}, {[]int{500}, 0, 4}, {[]int{400, 600}, 0, 8},
		{[]int{250, 750}, 0, 9}, {[]int{500}, 300, 8}, {[]int{250}, 0, 12}, {[]int{125, 375}, 0, 16},
		{[]int{100}, 0, 20},
	} {
		chart, ms := beatmap.Chart{Lanes: 3}, 0
		for _, gap := range slices.Repeat(c.gaps, 100) {
			chart.Notes, ms = append(chart.Notes, beatmap.Note{MS: ms, HoldMS: c.hold}), ms+gap
		}
		if got := chart.Rating(); got != c.want {
			t.Errorf("%+v is rated %d", c, got)
		}
	}
}
