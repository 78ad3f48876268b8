package minigames

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

// replayFormat is the first byte of a stored replay and of its material; docs/dev/formats.md has the layout.
const replayFormat = 1

// Encode returns the stored form of a replay. Its chart or word list, which many runs share, comes
// apart as material, nil if there is none; the replay holds only the material's SHA-256.
func (r Replay) Encode() (replay, material []byte) {
	replay = appendSetup([]byte{replayFormat}, r.Game, r.Setup)
	replay = appendNumber(appendFlag(replay, r.Stopped), int(r.StoppedAt))
	return appendInputs(replay, r.Inputs), encodeMaterial(r.Setup)
}

func appendSetup(out []byte, game string, setup Setup) []byte {
	out = appendNumber(appendString(out, game), setup.Rules)
	out = binary.BigEndian.AppendUint32(out, setup.Seed)
	out = appendFlag(appendNumber(out, setup.Band), setup.Contest)
	out = appendNumber(out, len(setup.Settings))
	for _, key := range slices.Sorted(maps.Keys(setup.Settings)) {
		out = appendString(appendString(out, key), setup.Settings[key])
	}
	return appendString(out, materialHash(encodeMaterial(setup)))
}

func appendInputs(out []byte, inputs []Input) []byte {
	out = appendNumber(out, len(inputs))
	var previous Millis
	for _, in := range inputs {
		out = appendNumber(appendNumber(out, int(in.At-previous)), int(in.Kind))
		previous = in.At
		switch in.Kind {
		case Lane, LaneRelease:
			out = appendNumber(out, in.Lane)
		case LagChange:
			out = binary.AppendVarint(out, int64(in.Lag))
		case Point:
			out = appendNumber(appendNumber(out, in.X), in.Y)
		case Typed:
			out = appendString(out, in.Text)
		}
	}
	return out
}

func encodeMaterial(setup Setup) []byte {
	if len(setup.Chart) == 0 && len(setup.Words) == 0 {
		return nil
	}
	out := appendNumber([]byte{replayFormat}, len(setup.Chart))
	for _, note := range setup.Chart {
		out = appendNumber(appendNumber(out, int(note.At)), note.Lane)
	}
	out = appendNumber(out, len(setup.Words))
	for _, word := range setup.Words {
		out = appendString(out, word)
	}
	if slices.ContainsFunc(setup.Chart, func(note Note) bool { return note.Hold != 0 }) {
		for _, note := range setup.Chart {
			out = appendNumber(out, int(note.Hold))
		}
	}
	return out
}

func materialHash(material []byte) string {
	if len(material) == 0 {
		return ""
	}
	sum := sha256.Sum256(material)
	return string(sum[:])
}

func appendNumber(out []byte, n int) []byte    { return binary.AppendUvarint(out, uint64(n)) }
func appendString(out []byte, s string) []byte { return append(appendNumber(out, len(s)), s...) }

func appendFlag(out []byte, set bool) []byte {
	if set {
		return append(out, 1)
	}
	return append(out, 0)
}

// DecodeReplay reads what [Replay.Encode] wrote.
func DecodeReplay(encoded, material []byte) (Replay, error) {
	in := decoder{rest: encoded}
	if format := in.number(); format != replayFormat && !in.damaged {
		return Replay{}, fmt.Errorf("the replay is in format %d and this version reads up to %d; "+
			"use a newer contesthall", format, replayFormat)
	}
	var r Replay
	r.Game, r.Setup.Rules = in.text(), in.number()
	if seed := in.take(4); seed != nil {
		r.Setup.Seed = binary.BigEndian.Uint32(seed)
	}
	r.Setup.Band, r.Setup.Contest, r.Setup.Settings = in.number(), in.number() != 0, Settings{}
	for range in.count() {
		key := in.text()
		r.Setup.Settings[key] = in.text()
	}
	wantedHash := in.text()
	r.Stopped, r.StoppedAt = in.number() != 0, Millis(in.number())
	r.Inputs = in.inputs()
	if !in.damaged && wantedHash != materialHash(material) {
		return Replay{}, errors.New("the replay's chart or word list is missing or has been changed")
	}
	if len(material) > 0 {
		r.Setup.Chart, r.Setup.Words = (&decoder{rest: material[1:]}).material()
	}
	// Encoding again catches leftover bytes and every other form that Encode would not write.
	if again, _ := r.Encode(); in.damaged || !bytes.Equal(again, encoded) {
		return Replay{}, errors.New("the replay is damaged")
	}
	return r, nil
}

// decoder reads varints and remembers whether any was missing or absurd.
type decoder struct {
	rest    []byte
	damaged bool
}

func (d *decoder) fail() int {
	d.rest, d.damaged = nil, true
	return 0
}

func (d *decoder) number() int {
	n, size := binary.Uvarint(d.rest)
	if size <= 0 || n > math.MaxInt32 {
		return d.fail()
	}
	d.rest = d.rest[size:]
	return int(n)
}

func (d *decoder) signed() int {
	n, size := binary.Varint(d.rest)
	if size <= 0 {
		return d.fail()
	}
	d.rest = d.rest[size:]
	return int(n)
}

// count reads a number of items, each of which takes at least a byte.
func (d *decoder) count() int {
	if n := d.number(); n <= len(d.rest) {
		return n
	}
	return d.fail()
}

func (d *decoder) take(n int) []byte {
	if n > len(d.rest) {
		d.fail()
		return nil
	}
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

func (d *decoder) text() string { return string(d.take(d.number())) }

func (d *decoder) inputs() []Input {
	var inputs []Input
	var at Millis
	for range d.count() {
		at += Millis(d.number())
		in := Input{At: at, Kind: InputKind(d.number())}
		switch in.Kind {
		case Press, Release:
		case Lane, LaneRelease:
			in.Lane = d.number()
		case LagChange:
			in.Lag = Millis(d.signed())
		case Point:
			in.X, in.Y = d.number(), d.number()
		case Typed:
			in.Text = d.text()
		default:
			d.fail()
		}
		inputs = append(inputs, in)
	}
	return inputs
}

func (d *decoder) material() (chart []Note, words []string) {
	for range d.count() {
		chart = append(chart, Note{At: Millis(d.number()), Lane: d.number()})
	}
	for range d.count() {
		words = append(words, d.text())
	}
	for i := 0; i < len(chart) && len(d.rest) > 0; i++ {
		chart[i].Hold = Millis(d.number())
	}
	return chart, words
}
