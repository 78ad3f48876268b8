package runner

import (
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// Record is a finished duel or cup as the store keeps it, with no rating changes. It is for a task.
func (r *Runner) Record(name string) store.Series {
	record := store.Series{ID: store.NewID(), Kind: store.SeriesKind(r.options.Kind), Name: name, Finished: time.Now()}
	for _, standing := range r.options.Series.Standings() {
		entrant := r.options.Entrants[standing.Entrant]
		stored := store.SeriesStanding{
			Player: store.Player{Name: entrant.Name},
			Place:  standing.Place, Points: r.points(standing), Left: standing.Withdrawn,
		}
		if !entrant.IsBot() {
			stored.Player.ID = uuid.MustParse(entrant.ID)
		}
		for i, played := range r.games {
			if own := played.standing(entrant.ID); own.Place > 0 {
				stored.Games = append(stored.Games, store.SeriesGame{
					Number: i + 1, Game: played.id, Place: own.Place, Score: own.Minigame, RunID: played.runIDs[own.ID],
				})
			}
		}
		record.Standings = append(record.Standings, stored)
	}
	return record
}

// TellStandings gives the entrants the final standings in chat, with a button whose message has this key for another
// go. It is for a task.
func (r *Runner) TellStandings(button string) {
	table := r.table.Load()
	r.Tell(func(p *room.Player) {
		p.Chat(p.Say("series.final", lang.Rich("title", table.Title(p.Language))), p.Button("/"+table.Again, button))
		for _, row := range table.Rows {
			p.Tell("marquee.standing",
				lang.Int("place", row.Place), messages.Entrant(p.Language, row.Entrant), lang.Int("total", row.Points))
		}
	})
}

// Entrants lists the ids of a series whose entrants go by their own, and has them by id.
func Entrants(list []contest.Entrant) (ids []string, byID map[string]contest.Entrant) {
	byID = map[string]contest.Entrant{}
	for _, entrant := range list {
		ids, byID[entrant.ID] = append(ids, entrant.ID), entrant
	}
	return ids, byID
}

// Bot is one more entrant for the contests of a hall, whose name none of the others has.
func Bot(in directory.Contest, difficulty contest.Difficulty, others []contest.Entrant, seed uint32) contest.Entrant {
	setup := contest.Setup{Roster: in.Content.Config.Roster, Category: in.Category.Category, Seed: seed}
	setup.Rules.Bots.Difficulty = difficulty
	return bots.Recruit(setup, others)
}
