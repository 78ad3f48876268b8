package rewards

import (
	"cmp"
	"slices"

	"github.com/contesthall/contesthall/internal/storage/store"
)

// TournamentResult is the end of a tournament.
type TournamentResult struct {
	// ID is this tournament's own, and Tournament that of its entry in the config.
	ID, Tournament string
	Title, Game    string
	// Placed are the entrants who may earn something, best first.
	Placed []store.Entrant
}

// ForTournament returns the deliveries that a tournament earns. Of a rule it consults only Places. Each Discord target
// gets one announcement.
func ForTournament(rules []Rule, result TournamentResult) []store.Delivery {
	return forPlaces(rules, event{
		Type: tournamentEvent, Source: result.ID, Tournament: result.Tournament, Title: result.Title, Game: result.Game,
	}, result.Placed)
}

func forPlaces(rules []Rule, e event, placed []store.Entrant) (deliveries []store.Delivery) {
	const mostListed = 64 // Every delivery has a copy of the list.
	for _, entrant := range placed[:min(len(placed), mostListed)] {
		e.Standings = append(e.Standings, line{Place: entrant.Place, Name: entrant.Player.Name})
	}
	announced := map[string]bool{}
	for _, r := range rules {
		for _, entrant := range placed {
			if len(r.Places) == 0 || slices.Contains(r.Places, entrant.Place) {
				e.Place = entrant.Place
				to := store.Player{ID: entrant.Player.ID, Name: cmp.Or(entrant.NetworkName, entrant.Player.Name)}
				deliveries = append(deliveries, r.deliveries(to, e, announced)...)
			}
		}
	}
	return deliveries
}
