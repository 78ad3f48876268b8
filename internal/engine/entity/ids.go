// Package entity holds what the players in one room see together: its props, and each other.
// Every value belongs to the room's goroutine.
package entity

// reuseAfter is how many freed ids wait before the oldest is used again, so that a click on an entity that has just
// been removed does not reach its successor.
const reuseAfter = 64

// IDs allocates the entity ids of one room: for its props, and for the boards that its players see. The zero value is
// ready to use.
//
// A player keeps one id from room to room, so rooms use the even ids and players the odd ones. Neither can run into
// the other.
type IDs struct {
	last  int32
	freed []int32
}

// PlayerID is the entity id for the server's nth login, counted from 1. It is never 1, which is each client's seat.
func PlayerID(n int32) int32 { return 2*n + 1 }

// PrivateIDs are far above any room's. They are for props that one player sees, and may see into another room.
func PrivateIDs() *IDs { return &IDs{last: 1 << 30} }

// Take returns an id that is not in use.
func (ids *IDs) Take() int32 {
	if len(ids.freed) > reuseAfter {
		id := ids.freed[0]
		ids.freed = ids.freed[1:]
		return id
	}
	ids.last += 2
	return ids.last
}

// Free gives ids back, once every client that had them has been told to remove them.
func (ids *IDs) Free(freed ...int32) { ids.freed = append(ids.freed, freed...) }
