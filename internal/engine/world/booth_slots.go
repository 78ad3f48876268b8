package world

// Row is one of a lobby's three rows of booths.
type Row int

// The rows, one for each family of games.
const (
	StageRow Row = iota
	CatalogRow
	ArcadeRow
)

// A slot is a place for a booth. Slots are numbered through the three rows, and then through the extra pedestals.
const (
	stageBooths   = 5
	catalogBooths = 12
	arcadeBooths  = 8
	rowSlots      = stageBooths + catalogBooths + arcadeBooths
	extraSlots    = 20

	// MaxBooths is how many games a lobby finds a place for.
	MaxBooths = rowSlots + extraSlots
)

// Booths is how many the row has.
func (r Row) Booths() int {
	return [...]int{StageRow: stageBooths, CatalogRow: catalogBooths, ArcadeRow: arcadeBooths}[r]
}

// assignSlots gives a slot to each of the first MaxBooths games. Each takes the next one in its own row. Those
// whose row is full take what is still free in the other rows, and then the extra pedestals.
func assignSlots(games []Row) []int {
	next := [...]int{StageRow: 0, CatalogRow: stageBooths, ArcadeRow: stageBooths + catalogBooths}
	end := [...]int{StageRow: next[CatalogRow], CatalogRow: next[ArcadeRow], ArcadeRow: rowSlots}
	slots := make([]int, min(len(games), MaxBooths))
	var taken [MaxBooths]bool
	var waiting []int
	for game, row := range games[:len(slots)] {
		if next[row] == end[row] {
			waiting = append(waiting, game)
			continue
		}
		slots[game], taken[next[row]] = next[row], true
		next[row]++
	}
	for slot := 0; len(waiting) > 0; slot++ {
		if !taken[slot] {
			slots[waiting[0]], waiting = slot, waiting[1:]
		}
	}
	return slots
}
