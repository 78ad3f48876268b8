package moderation

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/google/uuid"
	"golang.org/x/time/rate"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// rememberedLines is how many of a player's lines a new one is compared with, so that taking turns between a few does
// not get past.
const rememberedLines = 5

type saidLine struct {
	to     uuid.UUID // zero for the room
	folded string
	at     time.Time
}

// allowance is a token bucket whose size and rate a reload may change.
type allowance struct{ bucket *rate.Limiter }

// take uses a token and returns 0, or else returns how long it is until there is one.
func (a *allowance) take(burst int, every time.Duration) time.Duration {
	if a.bucket == nil || a.bucket.Burst() != burst || a.bucket.Limit() != rate.Every(every) {
		a.bucket = rate.NewLimiter(rate.Every(every), burst)
	}
	if a.bucket.Allow() {
		return 0
	}
	return max(time.Duration((1-a.bucket.Tokens())*float64(every)), 1)
}

// MaySay reports whether a player's line may go to their room, and otherwise tells them why not. It is for that room's
// goroutine.
func (m *Moderator) MaySay(p *room.Player, words string) bool { return m.maySend(p, uuid.Nil, words) }

// Ignores reports whether a player does not want another's lines. It is for the goroutine of the first one's room.
func (m *Moderator) Ignores(p, from *room.Player) bool {
	return len(p.Profile.Ignored) > 0 && slices.ContainsFunc(p.Profile.Ignored, account(from).Is) &&
		!from.Can(Unignorable)
}

func (m *Moderator) maySend(p *room.Player, to uuid.UUID, words string) bool {
	if m.TellIfMuted(p) {
		return false
	}
	if p.Can(Unlimited) {
		return true
	}
	rules, filter := m.chatRules()
	line := saidLine{to, foldLine(words), time.Now()}
	var wait time.Duration
	var repeated bool
	m.withSpeaker(p.UUID(), func(s *speaker) {
		repeated = slices.ContainsFunc(s.recent, func(earlier saidLine) bool {
			return earlier.to == to && earlier.folded == line.folded && line.at.Sub(earlier.at) < rules.RepeatAfter
		})
		if !repeated {
			wait = s.lines.take(rules.Burst, rules.Interval)
		}
	})
	switch {
	case repeated:
		p.Tell("chat.repeated")
	case wait > 0:
		p.Tell("chat.too-fast", lang.String("left", messages.Span(wait)))
	case filter.blocks(words):
		m.env.Log.Info("chat blocked", "player", p.Name(), "text", words)
		p.Tell("chat.blocked")
	default:
		m.withSpeaker(p.UUID(), func(s *speaker) {
			s.recent = append(s.recent[max(0, len(s.recent)+1-rememberedLines):], line)
		})
		return true
	}
	return false
}

// MayName reports whether a player may give their partner a name. If not, it has told them why.
func (m *Moderator) MayName(p *room.Player, name string) bool {
	if m.TellIfMuted(p) {
		return false
	}
	if _, filter := m.chatRules(); filter.blocks(name) {
		m.env.Log.Info("name blocked", "player", p.Name(), "text", name)
		p.Tell("growth.blocked-name")
		return false
	}
	return true
}

func (m *Moderator) chatRules() (*config.Chat, wordFilter) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if current := m.env.Content(); current != m.filterOf {
		m.filter, m.filterOf = newWordFilter(current.Config.Chat.BlockedWords), current
	}
	return &m.filterOf.Config.Chat, m.filter
}

// foldLine is equal for lines that differ only in case, spaces and punctuation, unless punctuation is all they have.
func foldLine(words string) string {
	folded := suggest.Fold(words)
	if bare := strings.Join(strings.FieldsFunc(folded, unicode.IsPunct), ""); bare != "" {
		return bare
	}
	return folded
}
