package board

import (
	"hash/maphash"
	"reflect"
	"slices"
	"testing"

	"github.com/contesthall/contesthall/internal/play/fingerprint"
	"github.com/contesthall/contesthall/minigames"
)

// changeEach changes one plain value at a time, calls check, and puts it back.
func changeEach(path string, v reflect.Value, check func(path string)) {
	was := reflect.ValueOf(v.Interface())
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			changeEach(path+"."+v.Type().Field(i).Name, v.Field(i), check)
		}
		return
	case reflect.Array:
		for i := range v.Len() {
			changeEach(path, v.Index(i), check)
		}
		return
	case reflect.String:
		v.SetString("x")
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
	}
	check(path)
	v.Set(was)
}

// A field added to Shape fails here until the fingerprint takes it in, or it is listed as unseen.
func TestAFingerprintChangesWithAllThatIsSeen(t *testing.T) {
	const now = -10
	resting, gliding := minigames.Shape{}, minigames.Shape{To: minigames.Box{X: 5, Y: 5, W: 5, H: 5}, Until: 5}
	for shape, unseen := range map[minigames.Shape][]string{resting: {".Target", ".Until"}, gliding: {".Target"}} {
		seed := maphash.MakeSeed()
		fingerprints := func() (each [minigames.TextShape + 1]fingerprint.Sum) {
			for kind := range each {
				variant := shape
				variant.Kind ^= minigames.ShapeKind(kind)
				_, each[kind] = fingerprintOf(&variant, now, seed)
			}
			return each
		}
		known := map[[minigames.TextShape + 1]fingerprint.Sum]string{fingerprints(): "no change"}
		changeEach("", reflect.ValueOf(&shape).Elem(), func(path string) {
			if other, same := known[fingerprints()]; same && !slices.Contains(unseen, path) {
				t.Errorf("in %+v, a change to %s looks like %s", shape, path, other)
			}
			known[fingerprints()] = path
		})
	}
}

func TestAShapeKeepsItsFingerprintAlongALine(t *testing.T) {
	seed, from := maphash.MakeSeed(), minigames.Box{X: 70, Y: 60, W: 30, H: 24}
	shape := minigames.Shape{Box: from, To: minigames.Box{X: 70, Y: 540, W: 10, H: 24}, Until: 2000}
	_, want := fingerprintOf(&shape, 0, seed)
	for now := range shape.Until {
		shape.Box = from.Toward(shape.To, float64(now)/2000)
		if _, got := fingerprintOf(&shape, now, seed); got != want {
			t.Fatalf("the fingerprint changed at %d ms", now)
		}
	}
}
