package rewards

import "github.com/contesthall/contesthall/internal/storage/store"

// ForSeason is ForTournament for a season's final standings.
func ForSeason(rules []Rule, season store.Season, standings []store.SeasonStanding) []store.Delivery {
	placed := make([]store.Entrant, len(standings))
	for i, s := range standings {
		placed[i] = store.Entrant{Player: s.Player, NetworkName: s.NetworkName, Place: s.Place}
	}
	return forPlaces(rules, event{Type: seasonEvent, Source: season.ID(), Season: season.Number}, placed)
}
