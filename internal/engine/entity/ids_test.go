package entity

import (
	"testing"

	"github.com/contesthall/contesthall/internal/engine/world"
)

func TestNoTwoEntitiesShareAnID(t *testing.T) {
	const many, seat = 20_000, 1
	var ids IDs
	props, owners := NewProps(&ids), map[int32]string{seat: "the seat"}
	claim := func(id int32, owner string) {
		if other, taken := owners[id]; taken || id <= 0 {
			t.Fatalf("%s got the id %d of %s", owner, id, other)
		}
		owners[id] = owner
	}
	for n := range int32(many) {
		prop := props.Add(Creature("pig", world.Spot{}))
		claim(prop.id, "a prop")
		claim(ids.Take(), "a board")
		claim(PlayerID(n+1), "a player")
		if n%10 == 0 {
			props.Remove(prop)
			props.Remove(prop)
			delete(owners, prop.id)
		}
	}
}

func TestFreedIDsAreReusedButNotAtOnce(t *testing.T) {
	var ids IDs
	lastUsed := map[int32]int{}
	for turn := range 10_000 {
		id := ids.Take()
		if last, used := lastUsed[id]; used && turn-last <= reuseAfter {
			t.Fatalf("%d came back after %d others", id, turn-last)
		}
		lastUsed[id] = turn
		ids.Free(id)
	}
	if len(lastUsed) != reuseAfter+1 {
		t.Errorf("one entity at a time took %d ids", len(lastUsed))
	}
}
