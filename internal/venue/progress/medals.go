package progress

import (
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/medals"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

func medalsAreOn(env *room.Env) bool { return env.Content().Config.Progress.Medals }

// tellMedals adds the medals of a credit to the player's profile, and tells them.
func tellMedals(p *room.Player, credit store.Credit) {
	for _, award := range credit.Medals {
		p.Profile.Medals[award.Game], p.Profile.Balance = award.Medal, credit.Balance
		p.Tell("medal.earned", medals.Name(award.Medal), messages.GameID(award.Game),
			lang.Int("points", award.Points), Currency(p.Env))
		p.Signal(room.Yes)
	}
}

// medalNote is the line on a stored run's results: any medal that it won, and how far it was from the next.
func medalNote(p *room.Player, record store.Run, credit store.Credit) (note text.Text) {
	if !medalsAreOn(p.Env) || !record.Kind.EarnsMedals() || !record.Ranked() || record.Held() {
		return nil
	}
	held := p.Profile.Medals[record.Game]
	scale := p.Env.Medals.Scale(store.Board{Key: record.Board, Game: record.Game, Label: record.BoardLabel})
	distance := scale.Distance(p.Language, held, medals.Result(record))
	switch {
	case held == store.NoMedal:
		return distance
	case len(credit.Medals) > 0:
		note = p.Say("medal.note-new", medals.Name(held))
	default:
		note = p.Say("medal.note-held", medals.Name(held))
	}
	if distance != nil {
		note = text.Join(note, text.Plain(" "), distance)
	}
	return note
}

// FreeScale is the scale of a game as the player has it in free play, and their best there.
func FreeScale(p *room.Player, game *minigames.Definition) (medals.Scale, store.Best) {
	current := p.Env.Content()
	if !current.Config.Progress.Medals {
		return medals.Scale{}, store.Best{}
	}
	key := current.FreeBoards[game.ID].In(current.FreeView(game, OwnView(p))).Key
	stats := p.Profile.Boards[key]
	return p.Env.Medals.Scale(store.Board{Key: key, Game: game.ID, Label: stats.Label}), stats.Best
}

// MedalLore is the player's medal in a game, and the distance from their best to the next.
func MedalLore(p *room.Player, game *minigames.Definition) (lore []text.Text) {
	held := p.Profile.Medals[game.ID]
	if held != store.NoMedal && medalsAreOn(p.Env) {
		lore = append(lore, p.Say("medal.held", medals.Name(held)))
	}
	scale, best := FreeScale(p, game)
	if int(held) < len(scale.Marks) {
		lore = append(lore, text.Join(scale.Asks(p.Language, held+1),
			p.Say("medal.pays", lang.Int("points", (held+1).Points()), Currency(p.Env))))
		if distance := scale.Distance(p.Language, held, best); distance != nil && best.RunID != "" {
			lore = append(lore, distance)
		}
	}
	return lore
}

// MedalsEntry is the item in /you.
func MedalsEntry(c *command.Caller) (protocol.Item, string) {
	if !medalsAreOn(c.Env) {
		return protocol.Item{}, ""
	}
	count := 0
	for _, medal := range c.Player.Profile.Medals {
		count += int(medal)
	}
	return command.Link("sunflower", "medals", lang.Int("count", count))(c)
}

// BackdatedMedals is the news of those that the player's login gave for earlier runs.
func BackdatedMedals(p *room.Player) text.Text {
	var points int64
	for _, award := range p.Profile.Backdated {
		points += award.Points
	}
	if points == 0 {
		return nil
	}
	return text.Join(p.Say("medal.backdated", lang.Int("points", points), Currency(p.Env)),
		p.Button("/medals", "medal.button"))
}
