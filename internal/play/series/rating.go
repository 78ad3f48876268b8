package series

import "math"

// InitialRating is that of a player who has had no rated duel.
const InitialRating = 1000

const (
	// ratingStake is Elo's K: a win between equals moves half of it.
	ratingStake = 32
	// certainLead is the lead at which a player is expected always to win.
	certainLead = 400
	// maxTaken is the most that one player can ever be up on another.
	maxTaken = 50
	// maxLeadGained is how far above an opponent's rating a duel with them can lift a player.
	maxLeadGained = 100
)

// RatingChange returns the points that move to a player rated a from one rated b, after a duel whose result for the
// first is 1, 0.5 or 0. taken is the sum of the earlier changes between these two, seen from the same side.
//
// It is Elo with a straight line for the expected result, and two limits against farming: maxTaken stops two friends,
// and maxLeadGained makes new accounts worthless to someone who is already that far ahead.
func RatingChange(a, b, taken int, result float64) int {
	expected := min(max(0.5+float64(a-b)/(2*certainLead), 0), 1)
	change := int(math.Round(ratingStake * (result - expected)))
	mostGained := max(min(maxTaken-taken, b+maxLeadGained-a), 0)
	mostLost := max(min(maxTaken+taken, a+maxLeadGained-b), 0)
	return min(max(change, -mostLost), mostGained)
}
