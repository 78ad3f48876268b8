// Package cups gathers players for a cup, and plays it: a run of short games with a vote between them.
package cups

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// inviteGap is the least time between two invitations to everyone.
const inviteGap = 30 * time.Second

// Manager is one server's cups. Any goroutine may use it.
type Manager struct {
	env       *room.Env
	directory *directory.Directory

	mu sync.Mutex
	// signUps are by the cup's id.
	signUps map[string]*signUp
	invited time.Time
}

// signUp is the players who wait for a cup to start.
type signUp struct {
	players []*room.Player
	// audience are members of their parties who come to watch.
	audience []*room.Player
	starts   time.Time
	// scheduled says that it waits its whole time, unless it fills.
	scheduled bool
}

// New returns a manager with no cups.
func New(env *room.Env, dir *directory.Directory) *Manager {
	return &Manager{env: env, directory: dir, signUps: map[string]*signUp{}}
}

// Open takes entries for a cup for a time, and then plays it if anyone has entered.
func (m *Manager) Open(id string, wait time.Duration) error {
	rules := m.env.Content().Config.Cup(id)
	if rules == nil || !rules.Enabled {
		return fmt.Errorf("the cup %q is not in the config, or is not enabled", id)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.start(rules.ID)
	m.open(rules.ID, wait).scheduled = true
	return nil
}

func (m *Manager) isOpen(id string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.signUps[id] != nil
}

// open needs the lock.
func (m *Manager) open(id string, wait time.Duration) *signUp {
	s := &signUp{starts: time.Now().Add(wait)}
	m.signUps[id] = s
	time.AfterFunc(wait, func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.signUps[id] == s {
			m.start(id)
		}
	})
	return s
}

// start plays a cup with those who wait for it and are still online. It needs the lock.
func (m *Manager) start(id string) {
	s := m.signUps[id]
	if delete(m.signUps, id); s == nil {
		return
	}
	s.players = slices.DeleteFunc(s.players, func(p *room.Player) bool { return m.directory.Find(p.ID) != p })
	if len(s.players) > 0 {
		m.play(id, s.players, s.audience)
	}
}

// enter signs a player up, or a party with its leader first. The cup starts at once for a party, for someone who asks
// twice, and when nobody is left who could join.
func (m *Manager) enter(rules *config.Cup, party room.Group) {
	m.mu.Lock()
	defer m.mu.Unlock()
	s, group := m.signUps[rules.ID], party.Players
	again := s != nil && slices.Contains(s.players, group[0])
	for _, p := range group {
		m.remove(p)
	}
	if party.Private || s != nil && len(s.players)+len(group) > contest.MaxContestants {
		m.play(rules.ID, group, party.Audience)
		return
	}
	if s == nil {
		s = m.open(rules.ID, rules.Wait)
	}
	others := slices.Clone(s.players)
	s.players, s.audience = append(s.players, group...), append(s.audience, party.Audience...)
	hurried := again || len(group) > 1 || len(s.players) >= m.directory.Online() || rules.Wait == 0
	if len(s.players) == contest.MaxContestants || hurried && !s.scheduled {
		m.start(rules.ID)
		return
	}
	seconds, who := lang.Int("seconds", int(time.Until(s.starts).Round(time.Second).Seconds())), group[0].Name()
	startNow := !s.scheduled
	tell(group, func(p *room.Player) {
		line := p.Say("cup.entered", messages.Cup(rules), seconds)
		if startNow {
			line = text.Join(line, p.Button("/cup "+rules.ID, "button.start"))
		}
		p.Chat(line, p.Button("/cup leave", "button.leave"))
	})
	if !again {
		tell(others, func(p *room.Player) { p.Tell("cup.joined", messages.Player(who)) })
	}
	if len(others) == 0 && !s.scheduled && time.Since(m.invited) >= inviteGap {
		m.invited = time.Now()
		m.invite(rules, group[0], seconds)
	}
}

// invite tells those who are not busy.
func (m *Manager) invite(rules *config.Cup, from *room.Player, seconds lang.Arg) {
	tell(m.directory.Players(), func(p *room.Player) {
		if p != from && p.OnFoot() && !p.Competing() && p.Can(Permission) && !m.env.Chat.Ignores(p, from) {
			p.Chat(p.Say("cup.invited", messages.Player(from.Name()), messages.Cup(rules), seconds),
				p.Button("/cup "+rules.ID, "button.join"))
			p.Signal(room.Call)
		}
	})
}

// remove takes a player off the list that they are on, and reports whether there was one. It needs the lock.
func (m *Manager) remove(p *room.Player) (found bool) {
	for _, s := range m.signUps {
		if i := slices.Index(s.players, p); i >= 0 {
			s.players, found = slices.Delete(s.players, i, i+1), true
		}
	}
	return found
}

// tell runs a task in each player's room.
func tell(players []*room.Player, task func(*room.Player)) {
	for _, p := range players {
		p.PostInRoom(func() { task(p) })
	}
}
