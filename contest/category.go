package contest

import (
	"slices"

	"github.com/contesthall/contesthall/internal/input/suggest"
)

// Category is what a contest is judged on. A hall adds its own by making one.
type Category struct {
	ID   string
	Name string
	// Related lists the categories whose moves and stats count in part in a contest of this one.
	Related []string
}

// Categories returns the five built-in categories.
func Categories() []Category {
	return []Category{
		{"cool", "Cool", []string{"tough"}},
		{"beauty", "Beauty", []string{"cute", "clever"}},
		{"cute", "Cute", []string{"beauty"}},
		{"clever", "Clever", []string{"cool", "cute"}},
		{"tough", "Tough", []string{"cool"}},
	}
}

// Rank is a contest's level. Winning in a category opens the next rank in it.
type Rank int

// The ranks, in the order they open.
const (
	Normal Rank = iota
	Super
	Hyper
	Master
)

// String returns the rank's id: normal, super, hyper or master.
func (r Rank) String() string {
	return nameOf(int(r), "normal", "super", "hyper", "master")
}

// ParseRank finds a rank by its id, ignoring letter case, spaces, dashes and underscores.
func ParseRank(id string) (Rank, bool) {
	for r := Normal; r <= Master; r++ {
		if suggest.Fold(id) == r.String() {
			return r, true
		}
	}
	return Normal, false
}

// HighestOpen returns the highest rank open to someone who holds these ribbons in one category.
func HighestOpen(ribbons []Rank) Rank {
	if len(ribbons) == 0 {
		return Normal
	}
	return min(slices.Max(ribbons)+1, Master)
}

// Difficulty is how well a bot plays.
type Difficulty string

// The difficulties.
const (
	Easy   Difficulty = "easy"
	Medium Difficulty = "medium"
	Hard   Difficulty = "hard"
	Expert Difficulty = "expert"
)

// Difficulties returns the four difficulties, easiest first.
func Difficulties() []Difficulty { return []Difficulty{Easy, Medium, Hard, Expert} }

func (d Difficulty) known() bool { return slices.Contains(Difficulties(), d) }

func nameOf(index int, names ...string) string {
	if index < 0 || index >= len(names) {
		return "unknown"
	}
	return names[index]
}
