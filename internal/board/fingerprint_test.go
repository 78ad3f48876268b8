package board

import (
	"hash/maphash"
	"reflect"
	"slices"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

// changeEach changes one plain value at a time, calls check, and puts it back.
func changeEach(path string, v reflect.Value, check func(path string)) {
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
	v.SetZero()
}

// A field added to Shape fails here until the fingerprint takes it in, or it is listed as unseen.
func TestAFingerprintChangesWithAllThatIsSeen(t *testing.T) {
	unseen := []string{".Target", ".To.X", ".To.Y", ".To.W", ".To.H"}
	seed := maphash.MakeSeed()
	var shape minigames.Shape
	fingerprints := func() (each [minigames.TextShape + 1]fingerprint) {
		for kind := range each {
			variant := shape
			variant.Kind ^= minigames.ShapeKind(kind)
			each[kind] = fingerprintOf(&variant, 0, seed)
		}
		return each
	}
	known := map[[minigames.TextShape + 1]fingerprint]string{fingerprints(): "no change"}
	changeEach("", reflect.ValueOf(&shape).Elem(), func(path string) {
		if other, same := known[fingerprints()]; same && !slices.Contains(unseen, path) {
			t.Errorf("a change to %s looks like %s", path, other)
		}
		known[fingerprints()] = path
	})
}
