// Package rivals is what the bots of a contest say, and what they remember of the people in it.
package rivals

import (
	"context"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// remembered is how many of a player's latest contests the rivals remember.
const remembered = 20

// Rivals belongs to its room's goroutine.
type Rivals struct {
	room    *room.Room
	contest *contest.Contest
	// past has each person's latest contests, newest first, once they have been read.
	past map[string][]store.Contest
	// spokeIn is the last round in which a bot reacted. One line a round leaves chat for the turns.
	spokeIn int
}

// New is for the contest in a room.
func New(r *room.Room, c *contest.Contest) *Rivals {
	return &Rivals{room: r, contest: c, past: map[string][]store.Contest{}}
}

// Recall reads an entrant's past contests. If the database is away, the rivals greet them as a stranger.
func (r *Rivals) Recall(p *room.Player) {
	id, player := p.ID, p.UUID()
	_ = queue.Read(r.room.Env.Storage, func(ctx context.Context, s *store.Store) ([]store.Contest, error) {
		return s.Contests(ctx, player, store.Page{Limit: remembered})
	}, func(past []store.Contest, _ error) { r.room.Post(func() { r.past[id] = past }) })
}

// lastMeeting reports whether a bot finished ahead of a person when they last met. A tie counts as no meeting.
func (r *Rivals) lastMeeting(p *room.Player, bot contest.Entrant) (ahead, met bool) {
	for _, past := range r.past[p.ID] {
		own := slices.IndexFunc(past.Standings, func(s store.Standing) bool { return s.Player == p.UUID() })
		its := slices.IndexFunc(past.Standings, func(s store.Standing) bool { return s.Bot && s.Name == bot.Name })
		if own >= 0 && its >= 0 {
			behindBy := past.Standings[own].Place - past.Standings[its].Place
			return behindBy > 0, behindBy != 0
		}
	}
	return false, false
}

// say has a bot speak one of its own lines, or else one of its style's.
func say(p *room.Player, bot contest.Entrant, line string) {
	for _, speaker := range [...]string{strings.ToLower(messages.ShortName(bot)), bots.StyleOf(bot)} {
		if key := "rival." + speaker + "." + line; p.Language.Has(key) {
			words := lang.Rich("words", p.Say(key, lang.String("name", p.Name())))
			p.Tell("rival.says", messages.Entrant(p.Language, bot), words)
			return
		}
	}
}

// Greet has a bot say hello to each player, or speak of their last meeting.
func (r *Rivals) Greet(bot contest.Entrant) {
	for _, p := range r.room.Players() {
		switch ahead, met := r.lastMeeting(p, bot); {
		case !met:
			say(p, bot, "hello")
		case ahead:
			say(p, bot, "won-last")
		default:
			say(p, bot, "lost-last")
		}
	}
}

// React has a bot say what it makes of a turn: one that lost points is upset, and one that did well is proud.
func (r *Rivals) React(turn contest.Performed) {
	winner, loser := turn.ID, turn.Jammed
	if turn.Jam < 0 {
		winner, loser = loser, winner
	} else if turn.Jam == 0 && !turn.Filled {
		return
	}
	for _, reaction := range [...]struct{ id, line string }{{loser, "upset"}, {winner, "proud"}} {
		if bot, _ := r.contest.Contestant(reaction.id); bot.IsBot() && r.spokeIn < turn.Round {
			r.spokeIn = turn.Round
			for _, p := range r.room.Players() {
				say(p, bot.Entrant, reaction.line)
			}
		}
	}
}

// Farewell has the best bot speak to a contestant at the end.
func Farewell(p *room.Player, own contest.Standing, standings []contest.Standing) {
	i := slices.IndexFunc(standings, func(s contest.Standing) bool { return s.IsBot() })
	if i >= 0 && standings[i].Place != own.Place {
		line := "lost"
		if standings[i].Place < own.Place {
			line = "won"
		}
		say(p, standings[i].Entrant, line)
	}
}
