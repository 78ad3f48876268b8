//go:build linux

package mix

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/engine/lang"
)

// chatReader reacts to one of the server's messages. Its function is given the words in each placeholder.
type chatReader struct {
	pattern *regexp.Regexp
	react   func(m *Member, value func(placeholder string) string)
}

// chatReaders makes its patterns from the server's own wording.
func chatReaders(language *lang.Language) (readers []chatReader, err error) {
	placeholder := regexp.MustCompile(`\\\{(\w+)\\\}`)
	for key, react := range map[string]func(*Member, func(string) string){
		"game.chosen": (*Member).expectGame, "series.game": (*Member).expectGame, "run.finished": (*Member).finishRun,
		"points.earned": (*Member).earn, "medal.earned": (*Member).earn, "store.pending": (*Member).countPending,
		"button.again": (*Member).moveOn, "cup.off": (*Member).moveOn, "watch.over": (*Member).moveOn,
		"watch.not-playing": (*Member).moveOn, "spectate.refused": (*Member).moveOn,
		"contest.friend-not-in": (*Member).moveOn,
	} {
		if !language.Has(key) {
			return nil, fmt.Errorf("the players look for the message %s, which the server no longer has", key)
		}
		pattern := placeholder.ReplaceAllString(regexp.QuoteMeta(language.Say(key).String()), `(?P<$1>.+)`)
		if !strings.HasPrefix(key, "button.") {
			pattern = "^" + pattern
		}
		readers = append(readers, chatReader{regexp.MustCompile(pattern), react})
	}
	return readers, nil
}

func (m *Member) read(line string) {
	if m.role == walker {
		return
	}
	for _, reader := range m.crowd.readers {
		if found := reader.pattern.FindStringSubmatch(line); found != nil {
			reader.react(m, func(placeholder string) string { return found[reader.pattern.SubexpIndex(placeholder)] })
		}
	}
}

func (m *Member) expectGame(value func(string) string) {
	if m.role != watcher {
		m.game, m.playing = m.crowd.byName[value("game")], false
		m.busy, m.due = true, time.Now().Add(patience)
	}
}

func (m *Member) finishRun(value func(string) string) {
	c := m.crowd
	game := c.byName[value("game")]
	percent, err := strconv.Atoi(strings.TrimSuffix(value("score"), "%"))
	if game == nil || err != nil {
		return // It is another message of the same shape.
	}
	scores := c.Tally.Scores[game.ID]
	c.Tally.Scores[game.ID] = Scores{Begun: scores.Begun, Runs: scores.Runs + 1, Sum: scores.Sum + float64(percent)/100}
	m.Runs++
	if m.game, m.playing, c.lastNews = nil, false, time.Now(); m.role == freePlayer {
		m.rest(pause)
	}
}

func (m *Member) earn(value func(string) string) {
	points, _ := strconv.ParseInt(value("points"), 10, 64) // What is not read shows as a difference from the ledger.
	m.Points += points
	m.crowd.lastNews = time.Now()
}

func (m *Member) countPending(func(string) string) {
	m.crowd.Tally.Pending++
	m.crowd.lastNews = time.Now()
}

// moveOn follows the end of a match, or of what was being watched.
func (m *Member) moveOn(func(string) string) { m.rest(pause) }
