//go:build linux

package mix

import (
	"fmt"
	"time"

	"github.com/contesthall/contesthall/internal/dev/bench/loadclient"
	"github.com/contesthall/contesthall/internal/mc/protocol"
)

const (
	// pause is how long a player looks at a result, meanSilence the time between a walker's lines of chat, and
	// patience how long a player waits for a game to start or a match to end.
	pause, meanSilence, patience = 3 * time.Second, 30 * time.Second, 3 * time.Minute
	// overtime is how long after it should have ended a player gives up a game that has gone another way.
	overtime = 10 * time.Second
)

type role int

const (
	walker role = iota
	watcher
	freePlayer
	contestant
	cupPlayer
)

// Member is a player of a crowd.
type Member struct {
	*loadclient.Player
	// Points and Runs are all that chat has announced to them.
	Points int64
	Runs   int

	crowd           *Crowd
	role            role
	watchesContests bool
	// due is when they next begin something or, if they are busy, give it up.
	due  time.Time
	busy bool
	// game is the one that they are about to play or, with playing, are playing.
	game    *knownGame
	playing bool
}

func (m *Member) rest(length time.Duration) {
	m.due, m.busy, m.game, m.playing = time.Now().Add(length), false, nil, false
}

func (m *Member) tick(now time.Time) {
	tally := &m.crowd.Tally
	if tally.PlayerTicks++; m.playing {
		tally.PlayingTicks++
	} else if m.role == watcher && m.busy {
		tally.WatchingTicks++
	}
	switch {
	case m.role == walker && m.crowd.happens(meanSilence):
		tally.ChatLines++
		m.Chat(fmt.Sprintf("who wants a game? I have played %d this week", tally.ChatLines))
	case m.role == walker || now.Before(m.due):
	case m.busy:
		if m.role != watcher {
			tally.Stalls++
		}
		m.Command("leave")
		m.rest(pause)
	default:
		m.Stays, m.busy, m.due = true, true, now.Add(patience)
		m.begin()
	}
}

func (m *Member) begin() {
	switch c := m.crowd; m.role {
	case freePlayer:
		m.game = c.games[c.Tally.FreePlayRuns%len(c.games)]
		c.Tally.FreePlayRuns++
		m.Command("play " + m.game.ID)
	case contestant:
		c.Tally.ContestEntries++
		m.Command("contest join main cool normal")
	case cupPlayer:
		c.Tally.CupEntries++
		m.Command("cup mixed")
	default:
		m.watch()
	}
}

// watch picks someone in a match or else in an arena of their own, for as long as a contest lasts.
func (m *Member) watch() {
	const length = time.Minute
	members := m.crowd.Members
	first := m.crowd.random.IntN(len(members))
	for i := range members {
		switch other := members[(first+i)%len(members)]; {
		case other.game == nil || m.watchesContests == (other.role == freePlayer):
			continue
		case m.watchesContests:
			m.Command("contest spectate " + other.Name())
		case other.game.Arena != nil:
			m.Command("watch " + other.Name())
		default:
			continue
		}
		m.due = time.Now().Add(length)
		return
	}
	m.rest(pause)
}

func (m *Member) hear(sound loadclient.Sound) {
	if sound.Category == protocol.CategoryRecords {
		m.crowd.Tally.Notes++
	}
	if m.game == nil || m.playing || !sound.IsGo() {
		return
	}
	scores := m.crowd.Tally.Scores[m.game.ID]
	scores.Begun++
	m.crowd.Tally.Scores[m.game.ID] = scores
	plays := m.game.inMatch
	if m.role == freePlayer {
		plays = m.game.alone
	}
	chosen := plays[m.crowd.random.IntN(len(plays))]
	m.Play(chosen.steps, sound.Arrived)
	if m.playing, m.due = true, sound.Arrived.Add(patience); m.role == freePlayer {
		m.due = sound.Arrived.Add(chosen.length + overtime)
	}
}
