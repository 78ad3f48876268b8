package audio_test

import (
	"encoding/binary"
	"math"
	"math/cmplx"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/songtest"
	"github.com/contesthall/contesthall/nbs"
	"github.com/contesthall/contesthall/nbs/audio"
)

const rate = 44100

func render(tb testing.TB, song *nbs.Song, o audio.Options) (string, error) {
	tb.Helper()
	p, err := song.Perform(0)
	if err != nil {
		tb.Fatal(err)
	}
	f, err := os.Create(filepath.Join(tb.TempDir(), "song.wav"))
	if err != nil {
		tb.Fatal(err)
	}
	defer f.Close()
	return f.Name(), audio.Render(f, p, o)
}

// channels renders a song and reads the file without beep.
func channels(t *testing.T, song *nbs.Song, o audio.Options) (left, right []float64) {
	t.Helper()
	name, err := render(t, song, o)
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	le := binary.LittleEndian
	if int(le.Uint32(data[4:])) != len(data)-8 || int(le.Uint32(data[40:])) != len(data)-44 ||
		le.Uint32(data[24:]) != rate {
		t.Fatalf("a file of %d bytes has the header %q", len(data), data[:44])
	}
	for frame := range slices.Chunk(data[44:], 4) {
		left = append(left, float64(int16(le.Uint16(frame)))/32768)
		right = append(right, float64(int16(le.Uint16(frame[2:])))/32768)
	}
	return left, right
}

// strongest finds the loudest frequency, in quarter tones from A0.
func strongest(samples []float64) (hertz float64) {
	var best float64
	for step := range 200 {
		f := 27.5 * math.Exp2(float64(step)/24)
		var sum complex128
		turn := cmplx.Rect(1, 2*math.Pi*f/rate)
		for _, v := range samples {
			sum = sum*turn + complex(v, 0)
		}
		if cmplx.Abs(sum) > best {
			best, hertz = cmplx.Abs(sum), f
		}
	}
	return hertz
}

func firstSound(samples []float64, from float64) float64 {
	start := int(from * rate)
	return float64(start+slices.IndexFunc(samples[start:], func(v float64) bool { return math.Abs(v) > 0.001 })) / rate
}

func TestNotesHaveTheirPitchAndOnset(t *testing.T) {
	for i := nbs.Harp; i <= nbs.TrumpetOxidized; i++ {
		// Key 48 is the A of 440 Hz on a harp, and key 72 folds down to it.
		note := songtest.Note(3, 0, i, 48+int(i)%2*24)
		song := songtest.Song(11.46, note)
		song.FirstCustom = 20
		left, _ := channels(t, song, audio.Options{})
		onset := firstSound(left, 0)
		if math.Abs(onset-3/11.46) > 0.001 {
			t.Errorf("%v starts at %.4f s", i, onset)
		}
		if i.IsDrum() {
			continue
		}
		want := 440 * math.Exp2(float64(i.Transposition())/12)
		if got := strongest(left[int(onset*rate):][:rate/5]); math.Abs(got-want) > 0.1 {
			t.Errorf("%v sounds at %.1f Hz, want %.1f", i, got, want)
		}
	}
}

func TestPanClicksAndProgress(t *testing.T) {
	song := songtest.Tune(10, 1, 45)
	song.Notes[0].Panning = 0
	var progress []float64
	left, right := channels(t, song, audio.Options{
		Clicks:   []time.Duration{3 * time.Second, 2 * time.Second},
		Progress: func(done float64) { progress = append(progress, done) },
	})
	got := []float64{firstSound(left, 0), firstSound(right, 0), firstSound(right, 2.5)}
	if !slices.EqualFunc(got, []float64{0, 2, 3}, func(a, b float64) bool { return math.Abs(a-b) < 0.001 }) {
		t.Errorf("the note and the clicks start at %v", got)
	}
	if len(progress) != 100 || !slices.IsSorted(progress) || progress[99] != 1 {
		t.Errorf("progress is %v", progress)
	}
}

func TestAHugeChordDoesNotClip(t *testing.T) {
	song := songtest.Tune(10, 1, slices.Repeat([]int{45}, 20)...)
	for layer := range 200 {
		song.Notes = append(song.Notes, songtest.Note(20, layer, nbs.Instrument(layer%16), 45))
	}
	if left, _ := channels(t, song, audio.Options{}); slices.Max(left) > 0.99 || slices.Max(left) < 0.9 {
		t.Errorf("the peak is %v", slices.Max(left))
	}
}

func TestAnEndlessSongIsRefused(t *testing.T) {
	_, err := render(t, songtest.Tune(1, 3601, 45, 45), audio.Options{})
	if err == nil || !strings.Contains(err.Error(), "61 minutes") {
		t.Errorf("got %v", err)
	}
}

func TestSoxReadsTheFileWithoutAWarning(t *testing.T) {
	if _, err := exec.LookPath("sox"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("sox is not installed")
	}
	name, err := render(t, songtest.Tune(10, 2, 45, 49, 52), audio.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("sox", "-V2", name, "-n").CombinedOutput(); err != nil || len(out) > 0 {
		t.Errorf("sox: %v: %s", err, out)
	}
}

// BenchmarkRender renders three minutes of the rhythm game's tune.
func BenchmarkRender(b *testing.B) {
	song, err := nbs.ReadFile("../../internal/content/music/tunes/contest_rhythm.nbs")
	if err != nil {
		b.Fatal(err)
	}
	pass := song.Notes[len(song.Notes)-1].Tick + 1
	for i := 0; float64(song.Notes[i].Tick+pass) <= 180*song.Tempo; i++ {
		song.Notes = append(song.Notes, song.Notes[i])
		song.Notes[len(song.Notes)-1].Tick += pass
	}
	benchmarkRender(b, song)
}

// BenchmarkRenderDensest renders the real song that has the most notes.
func BenchmarkRenderDensest(b *testing.B) {
	largest := slices.MaxFunc(songtest.Real(b), func(x, y songtest.File) int { return len(x.Data) - len(y.Data) })
	song, err := nbs.Parse(largest.Data)
	if err != nil {
		b.Fatal(err)
	}
	benchmarkRender(b, song)
}

func benchmarkRender(b *testing.B, song *nbs.Song) {
	for b.Loop() {
		if _, err := render(b, song, audio.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
