package match

import (
	"math"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/directory"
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
		if !e.Entrant.IsBot() && !m.request.GameOnly { // The sidebar and the spotlights name the bots.
			m.tellOthers(e.Entrant, "contest.joined")
		}
	case contest.PresenceChanged:
		m.showPresence(e)
	case contest.Spotlight:
		m.showSpotlight(e)
	case contest.Performed:
		m.turns = append(m.turns, e)
		m.showTurn(e)
	case contest.Cheered:
		m.showCheer(e)
	case contest.GameChosen:
		m.loadGame(e)
	case contest.GameEnded:
		m.audience.Cheer(0.8)
		if m.game != nil {
			m.game.ShowRanking(e.Results)
		}
	case contest.Decided:
		m.decide(e)
	}
}

func (m *Match) tellOthers(about contest.Entrant, key string) {
	for _, p := range m.room.Players() {
		if p.ID != about.ID {
			p.Tell(key, messages.Entrant(p.Language, about), messages.PartnerOf(about))
		}
	}
}

func (m *Match) beginPhase(e contest.PhaseBegan) {
	m.stage.EndSpotlight()
	if m.game != nil && e.Phase != contest.Minigame {
		m.game.Close()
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
		m.concludeUndecided(directory.MatchEnd{Ending: e.Ending, Absent: m.absent(e)})
		m.revealUntil(math.MaxInt64)
		m.sendToLobby(e.Ending)
		return
	}
	trackChanged := m.chooseTrack()
	for _, p := range m.room.Players() {
		if trackChanged {
			m.playTrack(p)
		}
		if e.Phase == contest.Introduction && !m.request.GameOnly {
			m.introduce(p)
		}
		m.ShowPhase(p)
	}
}

func (m *Match) introduce(p *room.Player) {
	p.Send(protocol.ClearTitles{}) // It would cover the spotlights.
	if m.IsContestant(p) {
		p.Tell("contest.how", m.request.Names()...)
	}
}

func (m *Match) sendToLobby(ending contest.Ending) {
	stillOffered := m.directory.Offers(m.request.Choice())
	for _, p := range m.room.Players() {
		if p.Moving() {
			continue
		}
		line := p.Say("ending." + string(ending))
		if m.request.Series != nil {
			line = m.farewellInSeries(p)
		} else if stillOffered {
			line = text.Join(line, p.Button("/"+m.againCommand(p), "button.again"))
		}
		if line != nil {
			p.Chat(line)
		}
		p.MoveToLobby()
	}
}

// chooseTrack picks the phase's background music, and reports whether that differs from the last phase's.
func (m *Match) chooseTrack() bool {
	songs := m.request.Hall.Music
	name := songs.Appeal[m.request.Category.ID]
	switch phase := m.phase(); {
	case m.request.GameOnly && phase < contest.Results: // One tune does for phases that last a moment.
	case phase == contest.Registration:
		name = songs.Registration
	case phase == contest.Introduction, phase == contest.Presentation:
		name = songs.Introduction
	case phase == contest.Judging:
		name = songs.Judging
	case phase == contest.Results:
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
	if p := m.room.PlayerWithID(e.ID); p != nil && contestant.Idle && !p.Moving() {
		p.Chat(p.Say("contest.idle"), p.Button("/"+m.againCommand(p), "button.again"))
		p.MoveToLobby()
	}
	keys := [...]string{contest.Present: "contest.back", contest.Away: "contest.dropped", contest.Gone: "contest.left"}
	if listed && (m.request.Series == nil || m.phase() < contest.Results) {
		m.tellOthers(contestant.Entrant, keys[e.Presence])
	}
}

func (m *Match) showSpotlight(e contest.Spotlight) {
	contestant, _ := m.contest.Contestant(e.ID)
	m.stage.Spotlight(e.ID, "end_rod", func(l *lang.Language) text.Text {
		return l.Say("contest.spotlight", messages.Entrant(l, contestant.Entrant),
			messages.PartnerOf(contestant.Entrant))
	})
	m.audience.Cheer(0.4)
	if contestant.IsBot() {
		m.rivals.Greet(contestant.Entrant)
	}
}

func (m *Match) showTurn(e contest.Performed) {
	m.stage.Spotlight(e.ID, e.Move.Particle, func(l *lang.Language) text.Text {
		return show.TurnCaption(l, m.contest, e)
	})
	sound := "block.amethyst_block.resonate"
	switch {
	case e.Filled:
		sound = "entity.firework_rocket.large_blast"
		m.audience.Cheer(1)
	case e.Jam < 0:
		sound = "item.shield.block"
		m.audience.Cheer(0.6)
	case e.Swing < 0 || e.Jam > 0 || e.TimedOut:
		m.audience.Gasp()
	case e.Score.Combo > 1:
		sound = "entity.firework_rocket.twinkle"
		fallthrough
	default:
		m.audience.Cheer(0.2 + float64(e.Swing)/100)
	}
	for _, p := range m.room.Players() {
		if line := show.Turn(p.Language, m.contest, e, p.ID); line != nil {
			p.Chat(line)
		}
		if !e.TimedOut {
			p.Sounds.Play(sound, 1.1)
		}
	}
	if e.Jam < 0 {
		m.stage.Upset(e.ID)
	} else {
		m.stage.Upset(e.Jammed)
	}
	m.rivals.React(e)
}
