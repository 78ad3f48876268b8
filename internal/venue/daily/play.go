package daily

import (
	"errors"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/play/screens"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/lobby"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/minigames"
)

// PlayCommand is /daily play.
func (m *Manager) PlayCommand() command.Action { return command.Do(m.play).If(isOn) }

// play loads everything before it claims the try, so that little can fail afterwards.
func (m *Manager) play(c *command.Caller) {
	p := c.Player
	if !mayStart(p) {
		return
	}
	if _, twice := m.starting.LoadOrStore(p, true); twice { // A second claim would unrank the first.
		return
	}
	view, version := progress.OwnView(p), p.Version()
	room.Load(p.Env, m.postTo(p), func(library *music.Library) (offer, error) {
		o, err := m.offerTo(p, c.Content, library)
		if err == nil && c.Content.FreeView(o.prepared.Game, view) == config.ArenaView {
			o.prepared, err = c.Content.WithArena(o.prepared.InArena(), 1, version)
		}
		return o, err
	}, func(o offer, err error) {
		if err != nil {
			m.starting.Delete(p)
			tellFailure(c, err)
		} else {
			m.claim(c, o)
		}
	})
}

// postTo runs a task on the player's goroutine, or forgets the player if they have gone.
func (m *Manager) postTo(p *room.Player) func(func()) {
	return func(task func()) {
		if !p.Post(task) {
			m.starting.Delete(p)
		}
	}
}

// mayStart tells the player why not, if they may not.
func mayStart(p *room.Player) bool {
	switch {
	case lobby.IsPlaying(p):
		p.Chat(p.Say("daily.busy"), p.Button("/leave", "button.leave"))
	case room.HandlerOf[*lobby.Lobby](p) == nil:
		p.TellInContest()
	case !p.Can(room.PlayGames):
		p.Chat(p.SayLacks("play", room.PlayGames))
	case p.Env.Storage.Status().Full:
		p.Tell("store.full")
	default:
		return true
	}
	return false
}

func tellFailure(c *command.Caller, err error) {
	if errors.Is(err, errNoGame) {
		c.Tell("daily.no-game")
		return
	}
	c.Env.Log.Warn("the daily challenge cannot be loaded", "error", err)
	c.Tell("store.away")
}

// claim starts the game only once the try is committed. It goes through the write queue, behind the player's last run.
func (m *Manager) claim(c *command.Caller, o offer) {
	p, answered := c.Player, false
	try := store.DailyTry{Player: p.Profile.Player, Day: o.Day, RunID: store.NewID()}
	unseen := try
	unseen.Unseen = true
	giveBack := func() { p.Env.Storage.TryDaily(unseen, nil) }
	p.Env.Storage.TryDaily(try, func(result queue.Result) {
		if answered {
			return
		}
		answered = true
		if result.Pending {
			giveBack()
		}
		if !p.Post(func() {
			m.starting.Delete(p)
			switch {
			case result.Pending || result.Err != nil:
				p.Tell("store.away")
			case result.Daily != nil:
				o.status = *result.Daily
				m.start(c, o, try.RunID, giveBack)
			case time.Now().Before(o.Ends):
				p.Chat(p.Say("daily.played", timeLeft(o.Daily)), topButton(p))
			default:
				p.Chat(p.Say("daily.over"), p.Button("/daily", "button.daily"))
			}
		}) {
			m.starting.Delete(p)
			giveBack()
		}
	})
}

func (m *Manager) start(c *command.Caller, o offer, runID string, giveBack func()) {
	p := c.Player
	if c.Directory.LeaveQueue(p) {
		p.Tell("queue.left")
	}
	lobby.PlayOnce(p, lobby.SingleTry{
		Prepared: o.prepared, Kind: store.DailyRun,
		Unseen: func() {
			giveBack()
			p.Tell("daily.kept")
		},
		Ended: func(record store.Run, results *screens.Results, left, idle bool) {
			if left && m.stopping.Load() {
				return
			}
			record.ID = runID
			pay, tried := Pay(c.Content.Config, o.status.Streak), !idle && (record.Score > 0 || !left)
			if pay > 0 && tried {
				record.Claim = &store.Claim{Points: int64(pay)}
			}
			results.Notes = append(results.Notes, minigames.Say("daily-done").With("streak", o.status.Streak))
			progress.SaveRun(p, record, results)
			p.Chat(p.Say("daily.done", lang.Int("streak", o.status.Streak)), topButton(p))
			if pay > 0 && !tried {
				p.Tell("daily.unpaid", progress.Currency(p.Env))
			}
		},
	})
}
