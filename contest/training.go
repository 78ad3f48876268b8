package contest

import "slices"

// Training is how one partner differs from others of its species.
type Training struct {
	// Stats are added to the species' own, by category id. The sum may pass MaxStat.
	Stats map[string]int
	// Moves has the ids of the lessons that it uses. Others are ignored.
	Moves []string
}

// Lesson is a move that a species learns. In use, it takes the slot and the combos of the species' own move of its
// category, so that a partner always covers the same categories.
type Lesson struct {
	Move    Move
	Slot    int
	Ribbons int // how many the partner must have won
}

// Lessons lists what a species learns, at 1, 3, 6 and 10 ribbons. It leaves out a move that finds no slot of its own,
// as when a roster file has given a built-in move another category.
func (r Roster) Lessons(species Species) (lessons []Lesson) {
	ribbons := 0
	for _, id := range species.Learns {
		move, known := r.Move(id)
		if !known || slices.Contains(species.Moves, id) ||
			slices.ContainsFunc(lessons, func(l Lesson) bool { return l.Move.ID == id }) {
			continue
		}
		for slot, ownID := range species.Moves {
			own, _ := r.Move(ownID)
			if own.Category == move.Category &&
				!slices.ContainsFunc(lessons, func(l Lesson) bool { return l.Slot == slot }) {
				ribbons += len(lessons) + 1
				lessons = append(lessons, Lesson{move, slot, ribbons})
				break
			}
		}
	}
	return lessons
}

// stat is a partner's stat in a category. The training may be nil.
func (t *Training) stat(species Species, category string) int {
	if t == nil {
		return species.Stats[category]
	}
	return species.Stats[category] + t.Stats[category]
}

// move is what a partner performs in a slot. The training may be nil.
func (t *Training) move(roster Roster, species Species, slot int) Move {
	if t != nil {
		for _, lesson := range roster.Lessons(species) {
			if lesson.Slot == slot && slices.Contains(t.Moves, lesson.Move.ID) {
				return lesson.Move
			}
		}
	}
	own, _ := roster.Move(species.Moves[slot])
	return own
}
