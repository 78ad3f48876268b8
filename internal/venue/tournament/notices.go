package tournament

import (
	"slices"
	"time"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/series"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/room"
)

func (t *tournament) title() lang.Arg {
	return lang.Rich("tournament", text.Styled(t.rules.DisplayName))
}

// details fill {tournament}, {name}, {format}, {game}, {count}, {max} and {time}, which is the wait until the start.
func (t *tournament) details() []lang.Arg {
	game := messages.GameID(t.rules.Game)
	if t.rules.Game == "" {
		game = lang.Nested("game", "tournament.contests", "")
	}
	return []lang.Arg{
		t.title(), lang.String("name", t.Name), game, timeUntil(t.Starts),
		lang.Nested("format", "tournament.format-"+t.rules.Format, t.rules.Format),
		lang.Int("count", len(t.Entrants)), lang.Int("max", t.rules.MaxEntrants),
	}
}

// timeUntil fills {time}.
func timeUntil(then time.Time) lang.Arg { return lang.String("time", messages.Span(time.Until(then))) }

// summary says what the tournament is, and how far it has come.
func (t *tournament) summary(language *lang.Language) (what, state text.Text) {
	key := "tournament.state-" + string(t.State)
	if t.Paused {
		key = "tournament.state-paused"
	}
	return language.Say("tournament.what", t.details()...), language.Say(key, t.details()...)
}

// line is a command about this tournament.
func (t *tournament) line(verb string) string { return "/tournament " + verb + " " + t.Name }

// announce shows a line that can wait until the player's game is over.
func announce(p *room.Player, parts ...text.Text) {
	if line := text.Join(parts...); len(line) > 0 {
		p.ChatBuffer.Show(protocol.NewShared(protocol.SystemChat{Text: line}))
	}
}

func (t *tournament) invitation(p *room.Player) {
	if _, entered := t.entrant(p.UUID()); entered {
		p.Chat(t.next(p))
	} else if _, ok := t.admits(p); ok {
		announce(p, p.Say("tournament.open", t.details()...), p.Button(t.line("join"), "button.join"))
	}
}

func (t *tournament) announceStart(p *room.Player) {
	started := p.Say("tournament.started", t.details()...)
	if _, entered := t.entrant(p.UUID()); entered {
		p.Chat(started)
		p.Chat(t.next(p))
		p.Signal(room.Call)
	} else if p.Can(room.WatchContests) {
		announce(p, started, p.Button(t.line("watch"), "button.watch"))
	}
}

// announceEnd waits, as news of points does, until the player's match has shown who won it.
func (t *tournament) announceEnd(p *room.Player, placed []store.Entrant) {
	const podium = 3
	lines := []text.Text{text.Join(p.Say("tournament.over", t.title()), p.Button(t.line("table"), "button.table"))}
	for _, e := range placed {
		if e.Place <= podium || e.Player.ID == p.UUID() {
			lines = append(lines, p.Say("tournament.place", lang.Int("place", e.Place), messages.Player(e.Player.Name)))
		}
	}
	p.TellEarnings(func() { announce(p, text.Lines(lines...)) })
}

func (t *tournament) tellResult(p *room.Player, match series.Match) {
	line := text.Lines(t.describe(p.Language, match), t.next(p))
	if !t.State.Ended() {
		p.TellEarnings(func() { p.Chat(line) })
	}
}

// next answers an entrant's "whom do I play next, and when".
func (t *tournament) next(p *room.Player) text.Text {
	e, entered := t.entrant(p.UUID())
	switch {
	case !entered || t.State.Ended():
		return nil
	case t.series == nil && t.held():
		return p.Say("tournament.registered-held", t.title(), lang.Rich("when", t.whyHeld(p.Language)))
	case t.series == nil:
		return p.Say("tournament.registered", t.details()...)
	}
	watch := p.Button(t.line("watch"), "button.watch")
	bracket := p.Button(t.line("bracket"), "button.bracket")
	next, in := t.series.Next(seedOf(e))
	if !in {
		return text.Join(p.Say("tournament.out", t.title()), watch, bracket)
	}
	opponent, when := p.Say("tournament.opponent-unknown"), p.Say("tournament.when-round")
	if next.Match.ID != 0 {
		sides := t.sides(p.Language, next.Match)
		opponent = sides[1-slices.Index(next.Match.Players, seedOf(e))]
	}
	switch {
	case t.held():
		when, watch = t.whyHeld(p.Language), nil
	case next.Match.State == series.Ready:
		when, watch = p.Say("tournament.when-now"), nil
	case next.Match.ID != 0 && len(next.WaitsFor) > 0:
		before := t.match(next.WaitsFor[0])
		when = p.Say("tournament.when-later", lang.Int("number", before.ID))
		if before.State == series.Ready {
			when = p.Say("tournament.when-after", lang.Rich("match", t.describe(p.Language, before)))
		}
	}
	line := p.Say("tournament.next", t.title(), lang.Rich("opponent", opponent), lang.Rich("when", when))
	return text.Join(line, watch, bracket)
}

func (t *tournament) whyHeld(language *lang.Language) text.Text {
	switch {
	case t.Paused:
		return language.Say("tournament.when-paused")
	case t.resumes.IsZero():
		return language.Say("tournament.when-back", timeUntil(time.Now().Add(t.rules.ComeBack)))
	}
	return language.Say("tournament.when-back", timeUntil(t.resumes))
}
