package match

import (
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/match/show"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// showEvent shows one of the contest's events to everyone in the room.
func (m *Match) showEvent(event contest.Event) {
	switch e := event.(type) {
	case contest.PhaseBegan:
		m.beginPhase(e)
	case contest.Entered:
		m.stage.Enter(e.Entrant)
		if !e.Entrant.IsBot() { // Bots are named in the introduction, which usually comes at once.
			m.tellOthers(e.Entrant, "contest.joined")
		}
	case contest.PresenceChanged:
		m.showPresence(e)
	case contest.Spotlight:
		m.showSpotlight(e)
	case contest.Performed:
		m.showTurn(e)
	case contest.GameChosen:
		m.loadGame(e)
	case contest.GameEnded:
		m.audience.Cheer(0.8)
		if m.game != nil {
			m.game.showRanking(e.Results)
		}
	case contest.Decided:
		m.decide(e.Standings)
	}
}

func (m *Match) tellOthers(about contest.Entrant, key string) {
	for _, p := range m.room.Players() {
		if p.ID != about.ID {
			p.Tell(key, messages.Entrant(p.Language, about), messages.Partner(about.Partner))
		}
	}
}

func (m *Match) beginPhase(e contest.PhaseBegan) {
	m.stage.EndSpotlight()
	m.barSecond = -1
	if m.game != nil && e.Phase != contest.Minigame {
		m.game.close()
		m.game = nil
	}
	if m.failed {
		return
	}
	switch e.Phase {
	case contest.Registration:
		return // Each player is shown it as they arrive.
	case contest.Introduction:
		m.audience.Seat()
		m.audience.Cheer(0.6)
	case contest.Over:
		m.sendToLobby(e.Ending)
		return
	}
	trackChanged := m.chooseTrack()
	for _, p := range m.room.Players() {
		if trackChanged {
			m.playTrack(p)
		}
		if e.Phase == contest.Introduction {
			m.introduce(p)
		}
		m.showPhase(p)
	}
}

func (m *Match) introduce(p *room.Player) {
	p.Send(protocol.ClearTitles{}) // The lines below would cover a title.
	p.Tell("contest.today")
	for _, c := range m.contest.Contestants() {
		p.Tell("contest.contestant", messages.Entrant(p.Language, c.Entrant), messages.Partner(c.Partner))
	}
	if m.IsContestant(p) {
		p.Tell("contest.how", m.request.Names()...)
	}
}

func (m *Match) sendToLobby(ending contest.Ending) {
	choice := m.request.Choice()
	_, stillOffered := choice.In(m.room.Env.Content())
	for _, p := range m.room.Players() {
		line := p.Say("ending." + string(ending))
		if stillOffered {
			line = text.Join(line, p.Button("/contest join "+choice.Hall+" "+choice.Category, "button.again"))
		}
		p.Chat(line)
		if !p.Moving() {
			p.MoveToLobby()
		}
	}
}

// chooseTrack picks the phase's background music, and reports whether that differs from the last phase's.
func (m *Match) chooseTrack() bool {
	songs := m.request.Hall.Music
	name := songs.Appeal[m.request.Category.ID]
	switch m.phase() {
	case contest.Registration:
		name = songs.Registration
	case contest.Introduction, contest.Presentation:
		name = songs.Introduction
	case contest.Judging:
		name = songs.Judging
	case contest.Results:
		name = songs.Results
	}
	track := m.request.Content.Tracks[name]
	if track == m.track {
		return false
	}
	m.track, m.trackBegan = track, m.room.NextTick()
	return true
}

func (m *Match) playTrack(p *room.Player) {
	p.Sounds.Music.Loop(m.track, m.trackBegan, float32(m.request.Hall.Music.Volume))
}

func (m *Match) showPresence(e contest.PresenceChanged) {
	contestant, listed := m.contest.Contestant(e.ID)
	if e.Presence == contest.Gone {
		m.stage.Exit(e.ID)
	}
	keys := [...]string{contest.Present: "contest.back", contest.Away: "contest.dropped", contest.Gone: "contest.left"}
	if listed {
		m.tellOthers(contestant.Entrant, keys[e.Presence])
	}
}

func (m *Match) showSpotlight(e contest.Spotlight) {
	contestant, _ := m.contest.Contestant(e.ID)
	m.stage.Spotlight(e.ID, "end_rod", func(l *lang.Language) text.Text {
		return l.Say("contest.spotlight", messages.Entrant(l, contestant.Entrant), messages.Partner(contestant.Partner))
	})
	m.audience.Cheer(0.4)
}

func (m *Match) showTurn(e contest.Performed) {
	const bigSwing = 10.0
	performer, _ := m.contest.Contestant(e.ID)
	m.stage.Spotlight(e.ID, e.Move.Particle, func(l *lang.Language) text.Text {
		who := messages.Entrant(l, performer.Entrant)
		if e.TimedOut {
			return l.Say("turn.caption-timed-out", who)
		}
		caption := l.Say("turn.caption", who, messages.Move(e.Move), lang.Int("points", e.Score.Total))
		return text.Join(caption, show.TurnRemark(l, e))
	})
	m.stage.Jam(e.Jammed)
	if e.Swing < 0 || e.Jammed != "" {
		m.audience.Gasp()
	} else {
		m.audience.Cheer(0.2 + min(float64(e.Swing)/bigSwing, 0.8))
	}
	for _, p := range m.room.Players() {
		p.Chat(show.Turn(p.Language, m.contest, e))
		if e.Score.Combo > 1 {
			p.Sounds.Play("entity.firework_rocket.twinkle", 1)
		} else if !e.TimedOut {
			p.Sounds.Play("block.amethyst_block.resonate", 1.2)
		}
	}
}
