package contest

import (
	"maps"
	"slices"
	"time"
)

// Entrant is a person or a bot who competes.
type Entrant struct {
	ID      string // unique among contestants and spectators, such as a UUID
	Name    string
	Partner string     // a species id
	Bot     Difficulty // empty for a person
	// PartnerName is what a person calls their partner, if anything.
	PartnerName string `json:",omitempty"`
	// Training is nil for a partner that is as the roster has it. It is read once, on entering.
	Training *Training `json:",omitempty"`
}

// IsBot reports whether the entrant is a bot.
func (e Entrant) IsBot() bool { return e.Bot != "" }

// NoPick is the Pick of a contestant who has chosen no move this round.
const NoPick = -1

// Contestant is an entrant and how they stand.
type Contestant struct {
	Entrant
	Presence Presence
	RejoinBy time.Duration // while Away
	Ready    bool          // has asked to start
	Pick     int           // the move slot picked this round, or NoPick
	Appeal   int           // so far, after jams and before votes
	// Seed is for the minigame, once that is chosen: one for all people, and its own for each bot. Keep it on the
	// server.
	Seed      uint32
	Scored    bool
	Skipped   bool
	Score     float64
	GameVote  string // a game id
	JudgeVote string // a contestant's id
	Cheered   bool   // in the present turn
	Idle      bool   // is Gone for doing nothing
}

type participant struct {
	Contestant
	moves *[MovesPerPartner]partnerMove
	// index is the place in the position, from when registration closes.
	index int
	// tookPart is set by a pick, or by points in the minigame. misses counts the latest turns with no pick.
	tookPart bool
	misses   int
}

// Contestants returns everyone who entered, in order of entry. After registration the list keeps those who are Gone,
// so an index is a place on the stage.
func (c *Contest) Contestants() []Contestant {
	all := make([]Contestant, len(c.participants))
	for i, s := range c.participants {
		all[i] = c.describe(s)
	}
	return all
}

// Contestant finds one contestant by id.
func (c *Contest) Contestant(id string) (Contestant, bool) {
	s := c.participant(id)
	if s == nil {
		return Contestant{}, false
	}
	return c.describe(s), true
}

// Spectators returns the spectators' ids, in order of arrival.
func (c *Contest) Spectators() []string { return slices.Clone(c.spectators) }

// Enter takes a place during registration, which closes when the last is taken. A spectator who enters gives up
// their seat.
func (c *Contest) Enter(now time.Duration, entrant Entrant) error {
	return c.command(now, func() error { return c.admit(entrant) })
}

// AskToStart marks a contestant ready. Registration closes once every person present is, provided that there are
// enough entrants or bots to make up the number.
func (c *Contest) AskToStart(now time.Duration, id string) error {
	return c.contestantCommand(now, id, func(s *participant) error {
		if c.phase != Registration && !s.Ready {
			return ErrWrongPhase
		}
		s.Ready = true
		return nil
	})
}

// Spectate seats a spectator, in any phase. Asking twice is harmless.
func (c *Contest) Spectate(now time.Duration, id string) error {
	return c.command(now, func() error {
		switch {
		case id == "":
			return ErrBadEntrant
		case c.competing(id) != nil:
			return ErrAlreadyEntered
		case slices.Contains(c.spectators, id):
			return nil
		case len(c.spectators) == MaxSpectators:
			return ErrAudienceFull
		}
		c.spectators = append(c.spectators, id)
		return nil
	})
}

// Leave takes a contestant or a spectator out for good, with any vote by or for them. During registration it frees the
// place. Later, a contestant keeps what they earned, but is placed below all who stayed and wins no ribbon.
func (c *Contest) Leave(now time.Duration, id string) error {
	return c.depart(now, id, c.remove)
}

// Drop reports a lost connection. A contestant's place is kept for [RejoinTime] and nobody waits for them meanwhile.
// A spectator simply leaves.
func (c *Contest) Drop(now time.Duration, id string) error {
	return c.depart(now, id, func(s *participant) {
		if s.Presence == Present {
			s.RejoinBy = c.now + RejoinTime
			c.setPresence(s, Away)
		}
	})
}

// Rejoin brings back a dropped contestant. Too late, it returns [ErrNotTakingPart].
func (c *Contest) Rejoin(now time.Duration, id string) error {
	return c.command(now, func() error {
		s := c.competing(id)
		if s == nil {
			return ErrNotTakingPart
		}
		if s.Presence == Away {
			c.setPresence(s, Present)
		}
		return nil
	})
}

// command brings the contest up to now, does act, and moves on if that was the last thing it was waiting for.
func (c *Contest) command(now time.Duration, act func() error) error {
	c.runTo(now)
	if c.phase == Over {
		return ErrWrongPhase
	}
	err := act()
	c.endFinishedPhases()
	return err
}

// contestantCommand is a command that only a contestant who is present can give.
func (c *Contest) contestantCommand(now time.Duration, id string, act func(*participant) error) error {
	return c.command(now, func() error {
		s, err := c.present(id)
		if err != nil {
			return err
		}
		return act(s)
	})
}

func (c *Contest) depart(now time.Duration, id string, ifContestant func(*participant)) error {
	return c.command(now, func() error {
		if s := c.competing(id); s != nil {
			ifContestant(s)
		} else if !c.removeSpectator(id) {
			return ErrNotTakingPart
		}
		return nil
	})
}

func (c *Contest) admit(entrant Entrant) error {
	species, known := c.setup.Roster.Partner(entrant.Partner)
	switch {
	case c.competing(entrant.ID) != nil:
		return ErrAlreadyEntered
	case c.phase != Registration:
		return ErrWrongPhase
	case entrant.ID == "" || entrant.IsBot() && !entrant.Bot.known():
		return ErrBadEntrant
	case entrant.IsBot() && !c.setup.Rules.Bots.Enabled:
		return ErrBotsOff
	case !known:
		return ErrUnknownPartner
	}
	s := &participant{
		Contestant: Contestant{Entrant: entrant, Pick: NoPick}, moves: movesOf(species, entrant.Training, &c.setup),
	}
	c.removeSpectator(entrant.ID)
	c.participants = append(c.participants, s)
	c.emit(Entered{c.moment(), entrant})
	return nil
}

func (c *Contest) fillsPlaces() bool {
	return c.setup.Rules.Bots.Enabled && c.setup.Rules.Bots.FillEmptySlots && c.setup.Recruit != nil
}

func (c *Contest) closeRegistration() {
	if c.noPeopleLeft() {
		c.end(Abandoned)
		return
	}
	for c.fillsPlaces() && len(c.participants) < c.setup.Rules.MaxContestants {
		if c.admit(c.setup.Recruit(c.Contestants())) != nil {
			break
		}
	}
	if len(c.participants) < c.setup.Rules.MinContestants {
		c.end(TooFew)
		return
	}
	c.seatContestants()
	c.begin(Introduction, c.setup.Rules.Times.Introduction)
}

func (c *Contest) remove(s *participant) {
	c.setPresence(s, Gone)
	if c.phase == Registration {
		c.participants = slices.DeleteFunc(c.participants, func(other *participant) bool { return other == s })
	}
	if c.phase <= GameVote {
		delete(c.gameVotes, s.ID)
	}
	if c.phase == Judging {
		maps.DeleteFunc(c.judgeVotes, func(voter, choice string) bool { return voter == s.ID || choice == s.ID })
	}
	c.endIfAbandoned()
}

func (c *Contest) endIfAbandoned() {
	if c.noPeopleLeft() || len(c.remaining()) == 0 {
		c.end(Abandoned)
	}
}

// removeIdlers takes out the people who are idle. That may end the contest.
func (c *Contest) removeIdlers(idle func(*participant) bool) {
	idlers := slices.DeleteFunc(c.remaining(), func(s *participant) bool { return s.IsBot() || !idle(s) })
	for _, s := range idlers {
		s.Idle = true
		c.setPresence(s, Gone)
	}
	if len(idlers) > 0 {
		c.endIfAbandoned()
	}
}

func (c *Contest) removeSpectator(id string) bool {
	i := slices.Index(c.spectators, id)
	if i < 0 {
		return false
	}
	c.spectators = slices.Delete(c.spectators, i, i+1)
	delete(c.judgeVotes, id)
	return true
}

func (c *Contest) setPresence(s *participant, presence Presence) {
	s.Presence = presence
	c.emit(PresenceChanged{c.moment(), s.ID, presence})
}

func (c *Contest) noPeopleLeft() bool {
	return !c.setup.BotsOnly && !c.anyParticipant(func(s *participant) bool { return !s.IsBot() && s.Presence != Gone })
}

func (c *Contest) describe(s *participant) Contestant {
	described := s.Contestant
	described.GameVote, described.JudgeVote = c.gameVotes[s.ID], c.judgeVotes[s.ID]
	return described
}

func (s *participant) key() string { return s.ID }

func (c *Contest) participant(id string) *participant {
	s, _ := lookUp(c.participants, id)
	return s
}

// competing finds a contestant who is not Gone, or returns nil.
func (c *Contest) competing(id string) *participant {
	if s := c.participant(id); s != nil && s.Presence != Gone {
		return s
	}
	return nil
}

func (c *Contest) present(id string) (*participant, error) {
	s := c.competing(id)
	switch {
	case s == nil:
		return nil, ErrNotTakingPart
	case s.Presence == Away:
		return nil, ErrAway
	}
	return s, nil
}

// remaining lists those who are not Gone, in order of entry.
func (c *Contest) remaining() []*participant {
	return slices.DeleteFunc(slices.Clone(c.participants), func(s *participant) bool { return s.Presence == Gone })
}

func (c *Contest) anyParticipant(is func(*participant) bool) bool {
	return slices.ContainsFunc(c.participants, is)
}
