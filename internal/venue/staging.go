package venue

import (
	"math"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/match/show"
)

// tune is the backing track that a theatre is playing.
type tune struct {
	track *sound.Track
	began time.Time
}

// names fills {hall}, {category} and {rank}.
func (b bill) names() []lang.Arg {
	return []lang.Arg{show.Hall(b.hall), show.Category(b.category.Category), show.Rank(b.rank.String())}
}

func (t *theatre) names() []lang.Arg { return t.bill.names() }

// stage shows one of the contest's events.
func (t *theatre) stage(event contest.Event) {
	switch e := event.(type) {
	case contest.PhaseBegan:
		t.beginPhase(e)
	case contest.Entered:
		t.cast.Enter(e.Entrant)
		if !e.Entrant.IsBot() { // Bots are named in the introduction, which usually comes at once.
			t.tellOthers(e.Entrant, "contest.joined")
		}
	case contest.PresenceChanged:
		t.stagePresence(e)
	case contest.Spotlight:
		t.stageSpotlight(e)
	case contest.Performed:
		t.stageTurn(e)
	case contest.GameChosen:
		t.loadGame(e)
	case contest.GameEnded:
		t.stageGameResults(e)
	case contest.Decided:
		t.decide(e.Standings)
	}
}

func (t *theatre) tellOthers(about contest.Entrant, key string) {
	for _, g := range t.guests {
		if g.id != about.ID {
			g.Tell(key, show.Entrant(g.Language, about), show.Partner(about.Partner))
		}
	}
}

func (t *theatre) beginPhase(e contest.PhaseBegan) {
	t.cast.Dim()
	t.barSecond = -1
	if t.round != nil && e.Phase != contest.Minigame {
		t.round.close()
		t.round = nil
	}
	switch e.Phase {
	case contest.Registration:
		return // Each guest is cued as they arrive.
	case contest.Introduction:
		t.audience.Seat()
		t.audience.Cheer(0.6)
	case contest.Over:
		t.sendHome(e.Ending)
		return
	}
	retuned := t.chooseTune()
	for _, g := range t.guests {
		if retuned {
			t.playTune(g)
		}
		if e.Phase == contest.Introduction {
			t.introduce(g)
		}
		t.cue(g)
	}
}

func (t *theatre) introduce(g *guest) {
	g.Send(protocol.ClearTitles{}) // The lines below would cover one.
	g.Tell("contest.today")
	for _, contestant := range t.contest.Contestants() {
		g.Tell("contest.contestant", show.Entrant(g.Language, contestant.Entrant), show.Partner(contestant.Partner))
	}
	if t.competes(g) {
		g.Tell("contest.how", t.names()...)
	}
}

func (t *theatre) sendHome(ending contest.Ending) {
	_, _, offered := offering(t.venue.programme.Load(), t.bill.wish)
	for _, g := range t.guests {
		line := g.Say("ending." + string(ending))
		if offered {
			line = text.Join(line, g.button("/contest join "+t.bill.hall.ID+" "+t.bill.category.ID, "button.again"))
		}
		g.Chat(line)
		if g.next == nil {
			g.goToLobby()
		}
	}
}

// chooseTune reports whether the phase has another tune than the last.
func (t *theatre) chooseTune() bool {
	tunes := t.bill.hall.Music
	name := tunes.Appeal[t.bill.category.ID]
	switch t.contest.State().Phase {
	case contest.Registration:
		name = tunes.Registration
	case contest.Introduction, contest.Presentation:
		name = tunes.Introduction
	case contest.Judging:
		name = tunes.Judging
	case contest.Results:
		name = tunes.Results
	}
	track := t.programme.Tracks[name]
	if track == t.tune.track {
		return false
	}
	t.tune = tune{track, t.beat.Next()}
	return true
}

func (t *theatre) playTune(g *guest) {
	g.Ears.Backing.Loop(t.tune.track, t.tune.began, float32(t.bill.hall.Music.Volume))
}

// cue gives a guest the items and the menu for the contest as it stands.
func (t *theatre) cue(g *guest) {
	g.Menus.Close()
	if t.round != nil {
		t.round.include(g)
	}
	t.equip(g, g.Hotbar.Set)
	t.offerMenu(g)
}

// equip gives a guest who is not at a board the items of the phase, through Hotbar.Set or Refresh.
func (t *theatre) equip(g *guest, give func([]player.Choice)) {
	if t.round.seats(g) {
		return
	}
	tools := []player.Choice{g.musicTool(), g.tool(8, "barrier", "item.leave", "leave")}
	first := func(item, key, line string) { tools = append(tools, g.tool(0, item, key, line)) }
	switch phase, competes := t.contest.State().Phase, t.competes(g); {
	case phase == contest.Registration && competes:
		first("emerald", "item.start", "contest start")
	case phase == contest.MoveSelection && competes:
		first("nether_star", "item.move", "contest move")
	case phase == contest.GameVote && competes, phase == contest.Judging:
		first("paper", "item.vote", "vote")
	case phase == contest.Minigame:
		first("prismarine_crystals", "item.next-board", "contest spectate")
	}
	give(tools)
}

// offerMenu opens the choice that a guest has to make now, and reports whether there is one.
func (t *theatre) offerMenu(g *guest) bool {
	switch phase, competes := t.contest.State().Phase, t.competes(g); {
	case phase == contest.MoveSelection && competes:
		g.Menus.Open(show.MoveMenu(g.Language, t.contest, g.id, func(slot int) { t.pick(g, slot) }))
	case phase == contest.GameVote && competes:
		g.Menus.Open(show.GameVoteMenu(g.Language, t.pool(), func(game string) { t.voteGame(g, game) }))
	case phase == contest.Judging && len(show.Candidates(t.contest, g.id)) > 0:
		g.Menus.Open(show.JudgeMenu(g.Language, t.contest, g.id, func(id string) { t.voteFor(g, id) }))
	default:
		return false
	}
	return true
}

func (t *theatre) stagePresence(e contest.PresenceChanged) {
	contestant, listed := t.contest.Contestant(e.ID)
	if e.Presence == contest.Gone {
		t.cast.Exit(e.ID)
	}
	if listed {
		t.tellOthers(contestant.Entrant, [...]string{contest.Present: "contest.back", contest.Away: "contest.dropped", contest.Gone: "contest.left"}[e.Presence])
	}
}

func (t *theatre) stageSpotlight(e contest.Spotlight) {
	contestant, _ := t.contest.Contestant(e.ID)
	t.cast.Spotlight(e.ID, "end_rod", func(l *lang.Language) text.Text {
		return l.Say("contest.spotlight", show.Entrant(l, contestant.Entrant), show.Partner(contestant.Partner))
	})
	t.audience.Cheer(0.4)
}

func (t *theatre) stageTurn(e contest.Performed) {
	const bigSwing = 10.0
	performer, _ := t.contest.Contestant(e.ID)
	t.cast.Spotlight(e.ID, e.Move.Particle, func(l *lang.Language) text.Text {
		if e.TimedOut {
			return l.Say("turn.caption-timed-out", show.Entrant(l, performer.Entrant))
		}
		return text.Join(l.Say("turn.caption", show.Entrant(l, performer.Entrant), show.Move(e.Move), lang.Int("points", e.Score.Total)), show.TurnRemark(l, e))
	})
	t.cast.Jam(e.Jammed)
	if e.Swing < 0 || e.Jammed != "" {
		t.audience.Gasp()
	} else {
		t.audience.Cheer(0.2 + min(float64(e.Swing)/bigSwing, 0.8))
	}
	for _, g := range t.guests {
		g.Chat(show.Turn(g.Language, t.contest, e))
		if e.Score.Combo > 1 {
			g.Ears.Play("entity.firework_rocket.twinkle", 1)
		} else if !e.TimedOut {
			g.Ears.Play("block.amethyst_block.resonate", 1.2)
		}
	}
}

// showBar counts the phase down, once a second.
func (t *theatre) showBar() {
	state := t.contest.State()
	left := state.Deadline - t.now()
	second := int(math.Ceil(left.Seconds()))
	if second == t.barSecond || state.Phase == contest.Over {
		return
	}
	t.barSecond = second
	progress := float32(min(max(left.Seconds()/max((state.Deadline-state.Began).Seconds(), 1), 0), 1))
	if state.Phase == contest.Minigame {
		progress = 1 // Its deadline is only a guard, and the board has the game's own clock.
	}
	for _, g := range t.guests {
		if !t.round.seats(g) {
			g.Bar.Show(g.Say("phase."+state.Phase.String(), lang.Int("seconds", second), lang.Int("round", state.Round),
				lang.Int("rounds", t.bill.hall.Rules.Rounds), show.GameID(state.Game)), progress)
			t.remind(g, state.Phase)
		}
	}
}

// remind tells a guest whom the contest is waiting for what to press.
func (t *theatre) remind(g *guest, phase contest.Phase) {
	switch own, _ := t.contest.Contestant(g.id); {
	case phase == contest.Judging && t.contest.OwesVote(g.id):
		g.Hint("hint.vote")
	case !t.competes(g):
	case phase == contest.Registration && !own.Ready:
		g.Hint("hint.start")
	case phase == contest.MoveSelection && own.Pick == contest.NoPick:
		g.Hint("hint.move")
	case phase == contest.GameVote && own.GameVote == "":
		g.Hint("hint.vote")
	}
}

func (t *theatre) showSidebar(g *guest) {
	if !t.round.seats(g) {
		g.Sidebar.Show(g.Say("sidebar.contest", t.names()...), show.Sidebar(g.Language, t.contest, g.id))
	}
}

// confirm tells a guest that the contest took their choice, or why it did not.
func (t *theatre) confirm(g *guest, err error, key string, args ...lang.Arg) {
	if err != nil {
		g.Tell(refusalKey(err))
		return
	}
	t.changed = true
	g.Menus.Close()
	g.Send(protocol.ActionBar{Text: g.Say(key, args...)})
}
