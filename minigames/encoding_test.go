package minigames_test

import (
	"bytes"
	"crypto/sha256"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

// formatOne is a replay and its stored form, spelt out field by field. The bytes must be readable for ever.
func formatOne() (replay minigames.Replay, encoded, material []byte) {
	replay = minigames.Replay{
		Game: "toy",
		Setup: minigames.Setup{
			Seed: 0x01020304, Band: 3, Rules: 2, Contest: true,
			Settings: minigames.Settings{"speed": "2", "mode": "hard"},
			Chart:    []minigames.Note{{At: 2000, Lane: 1}}, Words: []string{"ore"},
		},
		Inputs: []minigames.Input{
			{At: 10}, {At: 20, Kind: minigames.Release}, {At: 20, Kind: minigames.Lane, Lane: 1},
			{At: 320, Kind: minigames.Point, X: 799, Y: 5}, {At: 321, Kind: minigames.Typed, Text: "é"},
		},
		Stopped: true, StoppedAt: 400,
	}
	material = []byte("\x01" + "\x01\xd0\x0f\x01" + "\x01\x03ore")
	hash := sha256.Sum256(material)
	encoded = []byte("\x01" + "\x03toy" + "\x02" + "\x01\x02\x03\x04" + "\x03" + "\x01" +
		"\x02" + "\x04mode\x04hard" + "\x05speed\x012" + "\x20" + string(hash[:]) + "\x01\x90\x03" +
		"\x05" + "\x0a\x00" + "\x0a\x01" + "\x00\x02\x01" + "\xac\x02\x03\x9f\x06\x05" + "\x01\x04\x02é")
	return replay, encoded, material
}

func TestFormatOneIsWrittenAndRead(t *testing.T) {
	replay, encoded, material := formatOne()
	gotReplay, gotMaterial := replay.Encode()
	if !bytes.Equal(gotReplay, encoded) || !bytes.Equal(gotMaterial, material) {
		t.Errorf("wrote %q and %q", gotReplay, gotMaterial)
	}
	if got, err := minigames.DecodeReplay(encoded, material); err != nil || !reflect.DeepEqual(got, replay) {
		t.Errorf("read %+v, %v", got, err)
	}
}

func TestDamagedReplaysAreRefused(t *testing.T) {
	_, encoded, material := formatOne()
	refused := func(name, want string, encoded, material []byte) {
		t.Helper()
		if _, err := minigames.DecodeReplay(encoded, material); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s, %d bytes: got %v, want %q", name, len(encoded), err, want)
		}
	}
	for length := range encoded {
		refused("cut short", "damaged", encoded[:length], material)
	}
	refused("a byte left over", "damaged", slices.Concat(encoded, []byte{0}), material)
	unknownInput := bytes.Replace(encoded, []byte("\x05\x0a\x00"), []byte("\x05\x0a\x09"), 1)
	refused("an unknown input", "damaged", unknownInput, material)
	hugeCount := bytes.Replace(encoded, []byte("\x05\x0a\x00"), []byte("\xff\xff\xff\xff\x07\x0a\x00"), 1)
	refused("a huge count", "damaged", hugeCount, material)
	refused("a later format", "format 2", slices.Concat([]byte{2}, encoded[1:]), material)
	refused("no chart", "chart or word list", encoded, nil)
	refused("another chart", "chart or word list", encoded, bytes.Replace(material, []byte("ore"), []byte("oak"), 1))
}

func TestAReplayOfAnUnknownGameSaysSo(t *testing.T) {
	_, err := minigames.Replay{Game: "golf"}.Play(minigames.List{toyGame()})
	if err == nil || !strings.Contains(err.Error(), `"golf"`) {
		t.Errorf("got %v", err)
	}
}

func FuzzDecodeReplay(f *testing.F) {
	_, encoded, material := formatOne()
	f.Add(encoded, material)
	plain, none := startToy(f, 1, minigames.Input{At: 5}).Replay().Encode()
	f.Add(plain, none)
	f.Fuzz(func(t *testing.T, encoded, material []byte) {
		replay, err := minigames.DecodeReplay(encoded, material)
		if err != nil {
			return
		}
		again, againMaterial := replay.Encode()
		if !bytes.Equal(again, encoded) || !bytes.Equal(againMaterial, material) {
			t.Fatalf("%q was read, but is written as %q", encoded, again)
		}
		if playback, err := replay.Play(minigames.List{toyGame()}); err == nil && !playback.Finish().Over() {
			t.Fatal("its run does not end")
		}
	})
}
