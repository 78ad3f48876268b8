package arena

import (
	"hash/maphash"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"unique"

	"github.com/contesthall/contesthall/minigames"
)

// change alters the first plain value in v.
func change(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		change(v.Field(0))
	case reflect.String:
		v.SetString("x")
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
	}
}

// A field added to Thing fails here until the fingerprint takes it in, or it is listed as not compared.
func TestAFingerprintChangesWithAllThatADisplayCompares(t *testing.T) {
	// A gliding thing is never passed over, and an effect happens only when it is first listed.
	notCompared := []string{"To", "ToSize", "Animation", "Of", "Input", "Wall", "Private"}
	seed, plain := maphash.MakeSeed(), minigames.Thing{Kind: minigames.LabelThing}
	for i := range reflect.TypeOf(plain).NumField() {
		changed, name := plain, reflect.TypeOf(plain).Field(i).Name
		change(reflect.ValueOf(&changed).Elem().Field(i))
		same := fingerprintOf(&changed, seed) == fingerprintOf(&plain, seed)
		if same != slices.Contains(notCompared, name) {
			t.Errorf("after a change to %s, the fingerprint is the same: %v", name, same)
		}
	}
}

func TestOnlyCellsInDifferingBoxesChange(t *testing.T) {
	const width = 8
	random := rand.New(rand.NewPCG(1, 2))
	anyBox := func() blockBox {
		x, length := int16(random.IntN(width)), int16(1+random.IntN(3))
		return blockBox{[3]int16{x}, [3]int16{x + length, 1, 1}, unique.Make(string('a' + random.Int32N(3)))}
	}
	top := func(boxes []blockBox, x int) (block string) {
		for _, box := range boxes {
			if box.covers(minigames.Cell{X: x}) {
				block = box.block.Value()
			}
		}
		return block
	}
	var boxes []blockBox
	for range 2000 {
		old := slices.Clone(boxes)
		for range 1 + random.IntN(3) {
			if at := random.IntN(len(boxes) + 1); at < len(boxes) && random.IntN(10) < len(boxes) {
				boxes = slices.Delete(boxes, at, at+1)
			} else {
				boxes = slices.Insert(boxes, at, anyBox())
			}
		}
		var changed []blockBox
		for box := range differing(old, boxes) {
			changed = append(changed, *box)
		}
		for x := range width {
			if top(old, x) != top(boxes, x) && top(changed, x) == "" {
				t.Fatalf("the change at %d from %v to %v is missed", x, old, boxes)
			}
		}
	}
}
