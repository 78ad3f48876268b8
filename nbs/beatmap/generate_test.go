package beatmap_test

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/songtest"
	"github.com/contesthall/contesthall/nbs"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

func perform(tb testing.TB, s *nbs.Song) *nbs.Performance {
	tb.Helper()
	p, err := s.Perform(0)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func generate(tb testing.TB, p *nbs.Performance, lanes int) (charts [4][]beatmap.Note) {
	tb.Helper()
	all, err := beatmap.GenerateAll(p, lanes)
	if err != nil {
		tb.Fatal(err)
	}
	for d, chart := range all {
		charts[d] = chart.Notes
	}
	return charts
}

// line is a song's top notes.
type line struct {
	at      []time.Duration
	ms      []int
	heights []int
	pitched []bool
}

func lineOf(p *nbs.Performance) (l line) {
	for chord := range p.Chords() {
		top := chord[nbs.Melody(chord)]
		l.at = append(l.at, top.At)
		l.ms = append(l.ms, int(top.At.Round(time.Millisecond).Milliseconds()))
		l.heights = append(l.heights, int(math.Round(float64(top.Height()))))
		l.pitched = append(l.pitched, !top.Instrument.IsDrum())
	}
	return l
}

// share is a count of successes among trials.
type share struct{ good, all float64 }

func (s *share) add(good bool) {
	if s.all++; good {
		s.good++
	}
}

func (s share) value() float64 { return s.good / s.all }

// contour counts the steps in which both melody and lane move, and whether they agree.
func (l line) contour(notes []beatmap.Note, s *share) {
	for k := 1; k < len(notes); k++ {
		i, _ := slices.BinarySearch(l.ms, notes[k-1].MS)
		j, _ := slices.BinarySearch(l.ms, notes[k].MS)
		way := cmp.Compare(l.heights[j], l.heights[i]) * cmp.Compare(notes[k].Lane, notes[k-1].Lane)
		if way != 0 && l.pitched[i] && l.pitched[j] {
			s.add(way > 0)
		}
	}
}

// repeats counts the runs of 16 onsets that were heard at least 4 s before, and
// whether they have the same notes in the same lanes as then.
func (l line) repeats(notes []beatmap.Note, s *share) {
	const length = 16
	lanes := make([]int, len(l.ms))
	for _, n := range notes {
		i, _ := slices.BinarySearch(l.ms, n.MS)
		lanes[i] = n.Lane + 1
	}
	seen := map[[2 * length]int]int{}
	for i := 0; i+length <= len(l.ms); i++ {
		var key [2 * length]int
		for k := range length {
			key[k], key[length+k] = l.heights[i+k], int((l.at[i+k] - l.at[i]).Round(time.Millisecond))
		}
		if j, ok := seen[key]; !ok {
			seen[key] = i
		} else if l.ms[i]-l.ms[j] >= 4000 {
			s.add(slices.Equal(lanes[i:i+length], lanes[j:j+length]))
		}
	}
}

// possible is the most notes that the song has room for, at a gap.
func (l line) possible(gap int) (n int) {
	next := 0
	for _, ms := range l.ms {
		if ms >= next {
			n, next = n+1, ms+gap
		}
	}
	return n
}

// overusedLane finds a run of seven notes in one lane, or a lane with over 55% of a chart of ten or more.
func overusedLane(notes []beatmap.Note) error {
	counts, run := map[int]int{}, 0
	for i, n := range notes {
		if run++; i > 0 && n.Lane != notes[i-1].Lane {
			run = 1
		}
		if counts[n.Lane]++; run == 7 || len(notes) >= 10 && 100*counts[n.Lane] > 55*len(notes) {
			return fmt.Errorf("%v is note %d in a row, and %d of %d in its lane", n, run, counts[n.Lane], len(notes))
		}
	}
	return nil
}

func TestARiffUsesTheWholeHand(t *testing.T) {
	for _, riff := range [][]int{{45}, {40, 47, 52, 47}} {
		p := perform(t, songtest.Tune(8, 1, slices.Repeat(riff, 320/len(riff))...))
		for lanes := 2; lanes <= beatmap.MaxLanes; lanes++ {
			for d, notes := range generate(t, p, lanes) {
				if err := overusedLane(notes); err != nil {
					t.Errorf("%v, %v on %d lanes: %v", riff, beatmap.Difficulty(d), lanes, err)
				}
			}
		}
	}
}

func TestEverySongGetsAGoodChart(t *testing.T) {
	songtest.Each(t, func(t *testing.T, files []songtest.File) {
		var contour, repeats [4]share
		var rates [4][]float64
		for _, f := range files {
			song, err := nbs.Parse(f.Data)
			if err != nil {
				t.Fatal(f.Name, err)
			}
			p, err := song.Perform(0)
			if errors.Is(err, nbs.ErrNoNotes) {
				continue
			}
			l := lineOf(p)
			for lanes := 1; lanes <= beatmap.MaxLanes; lanes++ {
				charts := generate(t, p, lanes)
				if err := songtest.BrokenRule(charts, lanes, l.at); err != nil {
					t.Errorf("%s: %v", f.Name, err)
				}
				seconds := float64(l.ms[len(l.ms)-1]-l.ms[0]) / 1000
				for d, notes := range charts {
					if lanes != 3 || seconds < 10 {
						continue
					}
					if err := overusedLane(notes); err != nil {
						t.Errorf("%s: %v: %v", f.Name, beatmap.Difficulty(d), err)
					}
					l.contour(notes, &contour[d])
					l.repeats(notes, &repeats[d])
					aim := [...]float64{1, 2, 3, 4.5}[d]
					room := float64(l.possible([...]int{700, 330, 220, 150}[d])) / seconds
					rate := float64(len(notes)) / seconds
					if rate < 0.7*min(aim, room) {
						t.Errorf("%s: %v has %.2f notes a second, with room for %.2f",
							f.Name, beatmap.Difficulty(d), rate, room)
					}
					rates[d] = append(rates[d], rate)
				}
			}
		}
		for d := range rates {
			slices.Sort(rates[d])
			summary := fmt.Sprintf("%v: median %.2f and at most %.2f notes a second; contour %.3f; repeats %.3f",
				beatmap.Difficulty(d),
				rates[d][len(rates[d])/2], slices.Max(rates[d]), contour[d].value(), repeats[d].value())
			if t.Log(summary); contour[d].value() < 0.9 || repeats[d].value() < 0.9 {
				t.Error("lanes must follow the melody, and repeats must match, 90% of the time")
			}
		}
	})
}

func TestAwkwardSongsKeepTheRules(t *testing.T) {
	drums := songtest.Song(8)
	for tick := range 200 {
		drums.Notes = append(drums.Notes, songtest.Note(tick, 0, nbs.BaseDrum+nbs.Instrument(tick%2*2), 45))
	}
	songs := map[string]*nbs.Song{"one note": songtest.Tune(10, 1, 45), "drums": drums}
	tempos := []float64{0, 0.5, 2, 5, 5.03, 6, 9.99, 10, 10.01, 20, 655}
	if testing.Short() {
		tempos = []float64{5.03, 20}
	}
	for _, tempo := range tempos {
		songs[fmt.Sprint("drone at ", tempo)] = songtest.Tune(tempo, 1, slices.Repeat([]int{45}, 300)...)
		songs[fmt.Sprint("trill at ", tempo)] = songtest.Tune(tempo, 1, slices.Repeat([]int{45, 47}, 150)...)
		songs[fmt.Sprint("triad at ", tempo)] = songtest.Tune(tempo, 1, slices.Repeat([]int{45, 49, 52}, 100)...)
		songs[fmt.Sprint("five notes at ", tempo)] = songtest.Tune(tempo, 1, 40, 42, 44, 45, 47)
	}
	for name, song := range songs {
		p := perform(t, song)
		l := lineOf(p)
		for lanes := 1; lanes <= beatmap.MaxLanes; lanes++ {
			charts := generate(t, p, lanes)
			if err := songtest.BrokenRule(charts, lanes, l.at); err != nil {
				t.Errorf("%s: %v", name, err)
			}
			if got, room := len(charts[beatmap.Easy]), l.possible(1000); got < room/2 {
				t.Errorf("%s: easy has %d notes, with room for %d", name, got, room)
			}
		}
	}
}

func TestAScaleClimbsTheLanes(t *testing.T) {
	p := perform(t, songtest.Tune(8, 8, slices.Repeat([]int{39, 41, 43, 44, 46, 44, 43, 41}, 6)...))
	var lanes []int
	for _, n := range generate(t, p, 5)[beatmap.Medium] {
		lanes = append(lanes, n.Lane)
	}
	if want := slices.Repeat([]int{0, 1, 2, 3, 4, 3, 2, 1}, 6); !slices.Equal(lanes, want) {
		t.Errorf("lanes are %v, want %v", lanes, want)
	}
}

func TestMelodyComesBeforeDrumsAndBass(t *testing.T) {
	song := songtest.Song(8)
	for tick := range 256 {
		switch tick % 4 {
		case 1:
			song.Notes = append(song.Notes, songtest.Note(tick, 0, nbs.Flute, 40+tick*7%11))
		case 2:
			song.Notes = append(song.Notes, songtest.Note(tick, 0, nbs.Bass, 57))
		default:
			song.Notes = append(song.Notes, songtest.Note(tick, 0, nbs.Snare, 87))
		}
	}
	for _, n := range generate(t, perform(t, song), 3)[beatmap.Medium] {
		if n.MS%500 != 125 {
			t.Fatalf("%v is not on the flute", n)
		}
	}
}

func TestEasyNotesFallOnTheBeatsThatAreHeard(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct{ offset, beat int }{{0, 4}, {3, 4}, {0, 3}, {1, 5}} {
		song := songtest.Song(float64(2 * c.beat))
		for i := range 64 * c.beat {
			song.Notes = append(song.Notes, songtest.Note(c.offset+i, 0, nbs.Harp, 40+random.IntN(13)))
			if i%c.beat == 0 {
				song.Notes = append(song.Notes, songtest.Note(c.offset+i, 1, nbs.BaseDrum, 45))
			}
		}
		p := perform(t, song)
		for _, n := range generate(t, p, 3)[beatmap.Easy] {
			if (n.MS-lineOf(p).ms[0])%500 != 0 {
				t.Fatalf("%+v: %v is off the beat", c, n)
			}
		}
	}
}

func TestAPhraseRepeatedOffTheBarKeepsItsPattern(t *testing.T) {
	keys := []int{40, 47, 44, 45, 52, 49, 42, 40, 45, 47, 54, 52, 44, 42, 49, 47}
	starts := []int{0, 45, 96, 139}
	song := songtest.Song(8)
	for _, start := range starts {
		for i, key := range keys {
			song.Notes = append(song.Notes, songtest.Note(start+2*i, 0, nbs.Harp, key))
		}
	}
	for d, notes := range generate(t, perform(t, song), 4) {
		each := len(notes) / len(starts)
		for i, n := range notes {
			first := notes[i%each]
			if len(notes)%len(starts) != 0 || n.Lane != first.Lane || n.MS != first.MS+125*starts[i/each] {
				t.Fatalf("%v: the repeats differ: %v", beatmap.Difficulty(d), notes)
			}
		}
	}
}

func TestGenerateRefusesBadSettings(t *testing.T) {
	p := perform(t, songtest.Tune(10, 1, 45))
	for _, c := range []struct {
		d     beatmap.Difficulty
		lanes int
	}{{beatmap.Easy, 0}, {beatmap.Easy, 6}, {-1, 3}, {4, 3}} {
		if _, err := beatmap.Generate(p, c.d, c.lanes); err == nil {
			t.Errorf("%+v is accepted", c)
		}
	}
}

func TestGenerateRefusesAnEndlessSong(t *testing.T) {
	p := perform(t, songtest.Tune(10, 1, make([]int, 300_001)...))
	if _, err := beatmap.Generate(p, beatmap.Easy, 3); !errors.Is(err, nbs.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkGenerate shows that ten times the song takes ten times as long.
func BenchmarkGenerate(b *testing.B) {
	for _, onsets := range []int{2_000, 20_000} {
		keys := make([]int, onsets)
		for i := range keys {
			keys[i] = 33 + (i*i+i/500)%25
		}
		p := perform(b, songtest.Tune(10, 1, keys...))
		b.Run(fmt.Sprint(onsets), func(b *testing.B) {
			for b.Loop() {
				if _, err := beatmap.Generate(p, beatmap.Expert, 3); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
