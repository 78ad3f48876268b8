package hall

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/storage/events"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// Event is a result that has been stored: a [RunFinished], a [ContestDecided] or a [TournamentFinished]. Later
// releases will add other kinds, so ignore those that you do not know.
type Event interface{ event() }

// Player is a person, or a bot.
type Player struct {
	// UUID has dashes. It is empty for a bot.
	UUID string
	Name string
}

// RunFinished reports one play of a game by a person.
type RunFinished struct {
	// ID is what `history` shows and `replay verify` takes.
	ID     string
	Player Player
	// Game is the game's id.
	Game string
	// Kind is "contest", "free", "practice", "daily", "race" or "test".
	Kind     string
	Finished time.Time
	Duration time.Duration
	// Score runs from 0 to 1. Won is for arcade games.
	Score float64
	Won   bool
	// Refused is why the run counts for nothing, such as a win that was too fast. It is usually empty.
	Refused string
	// Held says that the run looks scripted, and earns nothing unless staff approve it. No event reports that.
	Held bool
	// Earned is the points that were added to the player's balance.
	Earned int64
	// PersonalBest and Record say that it is now the player's best run on its leaderboard, and anyone's.
	PersonalBest, Record bool
}

// ContestDecided reports a contest that reached its results.
type ContestDecided struct {
	// ID is what `history` shows.
	ID string
	// Hall, Category, Rank and Game are ids. Game is empty if none was played.
	Hall, Category, Rank, Game string
	Finished                   time.Time
	// Standings are best first.
	Standings []Standing
}

// Standing is one contestant's result.
type Standing struct {
	// Place counts from 1, and ties share one.
	Place  int
	Player Player
	Bot    bool
	Total  float64
	// Earned is the points that were added to the player's balance.
	Earned int64
	Ribbon bool
}

// TournamentFinished reports a tournament that was played to its end.
type TournamentFinished struct {
	// ID is this tournament's own, and Name what commands call it.
	ID, Name string
	Finished time.Time
	// Standings are best first, and have no Total or Ribbon.
	Standings []Standing
}

func (TournamentFinished) event() {}
func (RunFinished) event()        {}
func (ContestDecided) event()     {}

// publicEvent is nil for a kind that this package does not offer.
func publicEvent(event events.Event) Event {
	switch e := event.(type) {
	case events.RunFinished:
		return RunFinished{
			ID: e.Run.ID, Player: publicPlayer(e.Run.Player.ID, e.Run.Player.Name), Game: e.Run.Game,
			Kind: string(e.Run.Kind), Finished: e.Run.Finished, Duration: e.Run.Duration,
			Score: e.Run.Score, Won: e.Run.Won, Refused: e.Run.Refused, Held: e.Run.Held(),
			Earned: e.Credit.Points, PersonalBest: e.Credit.PersonalBest, Record: e.Credit.Record,
		}
	case events.ContestDecided:
		c, outcome := e.Contest, store.Outcome{Credits: e.Credits}
		decided := ContestDecided{
			ID: c.ID, Hall: c.Hall, Category: c.Category, Rank: c.Rank, Game: c.Game, Finished: c.Finished,
		}
		for _, s := range c.Standings {
			decided.Standings = append(decided.Standings, Standing{
				Place: s.Place, Player: publicPlayer(s.Player, s.Name), Bot: s.Bot, Total: s.Total,
				Earned: outcome.For(s.Player).Points, Ribbon: s.Ribbon && !s.Bot,
			})
		}
		return decided
	case events.TournamentFinished:
		finished := TournamentFinished{ID: e.Tournament.ID, Name: e.Tournament.Name, Finished: e.Tournament.Ended}
		for _, entrant := range e.Tournament.Entrants {
			finished.Standings = append(finished.Standings, Standing{
				Place: entrant.Place, Player: publicPlayer(entrant.Player.ID, entrant.Player.Name),
				Earned: entrant.Points,
			})
		}
		slices.SortStableFunc(finished.Standings, func(a, b Standing) int { return a.Place - b.Place })
		return finished
	}
	return nil
}

func publicPlayer(id uuid.UUID, name string) Player {
	if id == uuid.Nil {
		return Player{Name: name}
	}
	return Player{UUID: id.String(), Name: name}
}
