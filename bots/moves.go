package bots

import (
	"slices"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/minigames"
)

const (
	// guesses is how many ways for the rounds to go a bot weighs each move against.
	guesses = 24
	// roundsAhead is how far past the present round a bot can think.
	roundsAhead = 2
	// styleBias is the points that a rival adds to a move of its style.
	styleBias = 5
)

type picks = [contest.MaxContestants]int

// habits count how often each contestant has picked their highest figure. Everyone has seen those turns.
type habits [contest.MaxContestants]struct{ highest, rounds int }

// note takes the picks of a round that is being performed.
func (h *habits) note(position *contest.Position, contestants []contest.Contestant) {
	for _, i := range position.Order() {
		if h[i].rounds++; contestants[i].Pick == highestFigure(position, i) {
			h[i].highest++
		}
	}
}

// guess draws a pick for a contestant: their highest figure as often as they have shown, and otherwise any move, with
// odds that grow with its figure.
func (h *habits) guess(position *contest.Position, contestant int, rand *minigames.Rand) int {
	if habit := h[contestant]; rand.Below(habit.rounds+2) <= habit.highest {
		return highestFigure(position, contestant)
	}
	guess, sum := 0, 0
	for slot := range contest.MovesPerPartner {
		odds := position.Figure(contestant, slot) + 1
		if sum += odds; rand.Below(sum) < odds {
			guess = slot
		}
	}
	return guess
}

func highestFigure(position *contest.Position, contestant int) (best int) {
	for slot := range contest.MovesPerPartner {
		if position.Figure(contestant, slot) > position.Figure(contestant, best) {
			best = slot
		}
	}
	return best
}

// thinker weighs one contestant's moves. It is given only the position, which holds nobody's pick.
type thinker struct {
	position contest.Position
	self     int
	habits   *habits
	// ahead is how many later rounds it plays out.
	ahead int
}

// chooseMove returns the slot that a contestant of some skill picks.
func chooseMove(t thinker, options []contest.Option, skill Skill, leaning style, rand *minigames.Rand) int {
	if rand.Float() < skill.Combo {
		t.ahead = roundsAhead
	}
	watchesRivals, seed := rand.Float() < skill.Jam, rand.Uint32()
	worth := make([]int, len(options))
	for slot, option := range options {
		if worth[slot] = option.Score.Total; watchesRivals {
			worth[slot] = t.weigh(slot, minigames.NewRand(seed)) // Each move meets the same guesses.
		} else if t.ahead > 0 && len(option.SetsUp) > 0 {
			worth[slot] += slices.MaxFunc(option.SetsUp, func(a, b contest.Move) int { return a.Base - b.Base }).Base
		}
		if leaning.likes(option) {
			worth[slot] += styleBias
		}
	}
	best := slices.Index(worth, slices.Max(worth))
	if rand.Float() < skill.BestMove {
		return best
	}
	return (best + rand.Between(1, len(options)-1)) % len(options)
}

// weigh is the mean lead over the others that a move ends in.
func (t thinker) weigh(slot int, rand *minigames.Rand) int {
	sum := 0
	for range guesses {
		position, own := t.position, slot
		for round := 0; round <= t.ahead && !position.Over(); round++ {
			var guessed picks
			for _, i := range position.Order() {
				guessed[i] = t.habits.guess(&position, i, rand)
			}
			if round > 0 {
				own = t.bestReply(&position, guessed, rand)
			}
			guessed[t.self] = own
			position.Play(guessed)
		}
		sum += t.lead(&position)
	}
	return sum / guesses
}

// bestReply is its pick in a later round. It answers a second guess, since it will not know the real picks then.
func (t thinker) bestReply(position *contest.Position, guessed picks, rand *minigames.Rand) (best int) {
	for _, i := range position.Order() {
		guessed[i] = t.habits.guess(position, i, rand)
	}
	most := 0
	for slot := range contest.MovesPerPartner {
		after := *position
		guessed[t.self] = slot
		after.Play(guessed)
		if lead := t.lead(&after); slot == 0 || lead > most {
			best, most = slot, lead
		}
	}
	return best
}

// lead is its appeal less the mean of the others'.
func (t thinker) lead(position *contest.Position) int {
	others := 0
	for _, i := range position.Order() {
		if i != t.self {
			others += position.Appeal(i)
		}
	}
	return position.Appeal(t.self) - others/max(len(position.Order())-1, 1)
}
