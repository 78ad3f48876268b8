package daily

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/lobby"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/internal/venue/you"
)

// MenuCommand is /daily.
func (m *Manager) MenuCommand() command.Action {
	return command.Do(func(c *command.Caller) {
		p := c.Player
		room.Load(p.Env, p.PostInRoom, func(library *music.Library) (offer, error) {
			return m.offerTo(p, c.Content, library)
		}, func(o offer, err error) {
			switch {
			case err != nil:
				tellFailure(c, err)
			case lobby.IsPlaying(p):
				p.Tell("daily.busy")
			default:
				openMenu(c, o)
			}
		})
	}).If(isOn)
}

func openMenu(c *command.Caller, o offer) {
	var choices []player.Choice
	add := func(slot int, item protocol.Item, line string) {
		choices = append(choices, player.Choice{Slot: slot, Item: item, Do: c.Player.Runs(line)})
	}
	add(4, playItem(c, o), "daily play")
	add(7, player.Item("gold_block", c.Say("daily.top-today")), "daily top")
	add(8, player.Item("iron_block", c.Say("daily.top-yesterday")), "daily top yesterday")
	c.Player.OpenSubmenu(c.Say("daily.title"), choices, c.Player.Runs("play"))
}

func playItem(c *command.Caller, o offer) protocol.Item {
	item, status := show.GameItem(c.Language, o.prepared.Game), o.status
	item.Title, item.Glint = c.Say("daily.today", name(c.Language, o.Daily)), status.RunID == ""
	addLore := func(key string, args ...lang.Arg) { item.Lore = append(item.Lore, c.Say(key, args...)) }
	if o.Turn > 0 {
		addLore("daily.stand-in")
	}
	if o.Song != "" {
		addLore("daily.shuffled")
	}
	addLore("daily.streak", lang.Int("streak", status.Streak))
	addLore("daily.next", timeLeft(o.Daily))
	pay := func(streak int) lang.Arg { return lang.Int("points", Pay(c.Content.Config, streak)) }
	switch {
	case status.RunID != "":
		addLore("daily.scored", lang.Percent("score", status.Score))
	case status.Tries > 0:
		addLore("daily.cut-short")
		addLore("daily.click", pay(status.Streak), progress.Currency(c.Env))
	default:
		addLore("daily.one-try")
		addLore("daily.click", pay(status.Streak+1), progress.Currency(c.Env))
	}
	return item
}

// News tells a player who is no newcomer that today's try is still theirs.
func News(ctx context.Context, s *store.Store, id uuid.UUID) (you.Line, error) {
	status, err := s.DailyStatus(ctx, id, s.Calendar().DayOf(time.Now()))
	if err != nil || status.RunID != "" {
		return nil, err
	}
	return func(p *room.Player) text.Text {
		key := "daily.news"
		switch {
		case !IsOn(p.Env.Content().Config) || !p.Can(Permission):
			return nil
		case status.Tries > 0:
			key = "daily.news-cut-short"
		case status.Streak > 0:
			key = "daily.news-streak"
		case len(p.Profile.Boards) == 0:
			return nil
		}
		return text.Join(p.Say(key, lang.Int("streak", status.Streak)), p.Button("/daily", "button.daily"))
	}, nil
}
