package partner

import (
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// perfectRun is the training that a score of 1 gives.
const perfectRun = 5

// Train has a finished run ask to train the player's partner, if it should. The hall is nil outside a match.
func Train(p *room.Player, record *store.Run, game *minigames.Definition, hall *config.Hall) {
	cfg := p.Env.Content().Config
	points := lang.WholePercent(record.Score) * perfectRun / 100
	counts := record.Kind == store.FreePlay || record.Kind == store.ContestRun
	if counts && points > 0 && game.Trains != "" && trains(cfg, hall) {
		record.Training = &store.Training{Species: Of(p, cfg.Roster).ID, Category: game.Trains, Points: points}
	}
}

// TellTrained adds the points of a stored run to the player's profile, and says what grew. It returns the line for
// the results.
func TellTrained(p *room.Player, run store.Training, points int) minigames.Label {
	own := p.Profile.Partners[run.Species]
	own.Train(run.Category, points)
	p.Profile.Partners[run.Species] = own
	name, category := Name(p, run.Species), messages.CategoryID(run.Category)
	p.Chat(p.Say("growth.trained", name, category, lang.Int("points", points),
		lang.Int("trained", own.Trained[run.Category]), lang.Int("most", store.MaxStatTraining)).Runs("/partner", nil))
	if own.Total() == store.MaxTraining {
		p.Tell("growth.all-full", name)
	} else if own.Trained[run.Category] == store.MaxStatTraining {
		p.Tell("growth.stat-full", category)
	}
	grew := p.Say("growth.stat-name", category).String()
	return minigames.Say("trained").WithText("category", grew).With("points", points)
}

// TellRibbon counts a stored ribbon for the partner that won it, and tells of any move that it has learnt.
func TellRibbon(p *room.Player, speciesID string) {
	own := p.Profile.Partners[speciesID]
	own.Ribbons++
	p.Profile.Partners[speciesID] = own
	cfg := p.Env.Content().Config
	species, _ := cfg.Roster.Partner(speciesID)
	for _, lesson := range cfg.Roster.Lessons(species) {
		if lesson.Ribbons != own.Ribbons || !trains(cfg, nil) {
			continue
		}
		how := p.Say("growth.learnt-how")
		if speciesID != Of(p, cfg.Roster).ID {
			how = p.Say("growth.learnt-lent", lang.String("id", speciesID))
		}
		p.Chat(text.Join(p.Say("growth.learnt", Name(p, speciesID), messages.Move(lesson.Move)), how))
	}
}
