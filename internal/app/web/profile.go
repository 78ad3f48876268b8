package web

import (
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/partner"
)

type medalView struct {
	Game  string `json:"game"`
	Medal string `json:"medal"`
}

// medalCount is the number of games in which a medal is the highest.
type medalCount struct {
	Medal string
	Count int
}

func (s *Site) medals(p *store.Profile) (won []medalView, counts []medalCount) {
	won = []medalView{}
	if !s.options.Content().Config.Progress.Medals {
		return won, nil
	}
	for medal := store.Diamond; medal >= store.Bronze; medal-- {
		before := len(won)
		for _, game := range slices.Sorted(maps.Keys(p.Medals)) {
			if p.Medals[game] == medal {
				won = append(won, medalView{game, medal.String()})
			}
		}
		counts = append(counts, medalCount{medal.String(), len(won) - before})
	}
	return won, counts
}

// partnerView is the partner that a player has in the game. The field partner has only one that they chose.
type partnerView struct {
	Species string     `json:"species"`
	Name    string     `json:"name"`
	Stats   []statView `json:"stats"`
}

type statView struct {
	Category string `json:"category"`
	Base     int    `json:"base"`
	Trained  int    `json:"trained"`
}

// Width is that of the stat's bar.
func (v statView) Width() string { return share(float64(v.Base+v.Trained), contest.MaxStat) }

func (s *Site) partner(p *store.Profile) partnerView {
	config := s.options.Content().Config
	species := partner.InProfile(p, config.Roster)
	own := p.Partners[species.ID]
	if !config.Progress.Training {
		own.Trained = nil
	}
	v := partnerView{Species: species.ID, Name: own.Name}
	for _, category := range s.names.categories() {
		v.Stats = append(v.Stats, statView{category, species.Stats[category], own.Trained[category]})
	}
	return v
}

// seriesOf reads a player's latest duels and cups, and their rating if they have had a duel.
func (s *Site) seriesOf(ctx context.Context, player uuid.UUID) (latest []seriesView, rating int, err error) {
	stored, err := s.options.Store.Series(ctx, player, store.Page{Limit: latestCount})
	if err != nil {
		return nil, 0, err
	}
	on := s.features()
	stored = slices.DeleteFunc(stored, func(c store.Series) bool { return !on.has(string(c.Kind)) })
	if latest, err = s.publicSeries(ctx, stored...); err != nil || !on.duels {
		return latest, 0, err
	}
	duels, err := s.options.Store.CountSeries(ctx, player, store.Duel)
	if err != nil || duels.Played == 0 {
		return latest, 0, err
	}
	ratings, err := s.options.Store.Ratings(ctx, []uuid.UUID{player})
	return latest, ratings[player], err
}
