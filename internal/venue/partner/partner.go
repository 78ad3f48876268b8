// Package partner is a player's partner: which one it is, its name, its training and the moves that it learns. It
// answers /partner. A function that takes a player is for the goroutine of that player's room.
package partner

import (
	"maps"
	"slices"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// Of is the player's choice, or else one that their UUID decides.
func Of(p *room.Player, roster contest.Roster) contest.Species { return InProfile(&p.Profile, roster) }

// InProfile is Of for a player who need not be online.
func InProfile(profile *store.Profile, roster contest.Roster) contest.Species {
	if species, ok := roster.Partner(profile.Partner); ok {
		return species
	}
	return roster.Partners[int(profile.ID[15])%len(roster.Partners)]
}

// Name fills {partner} with what the player calls their partner of a species.
func Name(p *room.Player, species string) lang.Arg {
	return messages.PartnerOf(contest.Entrant{Partner: species, PartnerName: p.Profile.Partners[species].Name})
}

// Entrant is the player as they enter a match. A tournament, cup or duel has partners as the roster does, so that a
// newcomer meets a regular on equal terms.
func Entrant(p *room.Player, match directory.MatchRequest) contest.Entrant {
	cfg := match.Content.Config
	species := forCategory(p, cfg.Roster, match.Category.Category)
	own := p.Profile.Partners[species.ID]
	entrant := contest.Entrant{ID: p.ID, Name: p.Name(), Partner: species.ID, PartnerName: own.Name}
	if trains(cfg, match.Hall) && match.Series == nil {
		entrant.Training = &contest.Training{Stats: maps.Clone(own.Trained)}
		for _, lesson := range cfg.Roster.Lessons(species) {
			if uses(own, lesson) {
				entrant.Training.Moves = append(entrant.Training.Moves, lesson.Move.ID)
			}
		}
	}
	return entrant
}

// forCategory lends a player who has not chosen, named or trained a partner one that has a move for the category.
func forCategory(p *room.Player, roster contest.Roster, category contest.Category) contest.Species {
	species, suited := Of(p, roster), roster.PartnersFor(category)
	own := p.Profile.Partners[species.ID]
	isOwn := func(s contest.Species) bool { return s.ID == species.ID }
	if species.ID == p.Profile.Partner || own.Name != "" || own.Total() > 0 || slices.ContainsFunc(suited, isOwn) {
		return species
	}
	return suited[int(p.Profile.ID[15])%len(suited)]
}

// trains reports whether training is on in a hall or, for nil, in free play.
func trains(cfg *config.Config, hall *config.Hall) bool {
	return cfg.Progress.Training && (hall == nil || hall.Training)
}

// uses is false for a move that was swapped in, if staff have since voided the ribbons that taught it.
func uses(own store.Partner, lesson contest.Lesson) bool {
	return own.Ribbons >= lesson.Ribbons && slices.Contains(own.Moves, lesson.Move.ID)
}

// edit changes one of the player's partners, in their profile and in the store.
func edit(p *room.Player, e store.PartnerEdit) {
	own := p.Profile.Partners[e.Species]
	if e.Name != nil {
		own.Name = *e.Name
	}
	if e.Moves != nil {
		own.Moves = *e.Moves
	}
	delete(own.Trained, e.Reset)
	p.Profile.Partners[e.Species] = own
	p.Env.Storage.SavePreferences(store.Preferences{Player: p.Profile.Player, PartnerEdit: &e}, nil)
	p.ShowProfile()
}
