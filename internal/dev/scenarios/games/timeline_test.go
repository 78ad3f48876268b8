package games

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

// offer is what a contestant's screen lets them do.
type offer string

const (
	nothing offer = "nothing"
	// These change the result. A cheer is offered only while it would raise the crowd's meter.
	aPick  offer = "pick a move"
	aVote  offer = "vote"
	aCheer offer = "cheer"
	aGame  offer = "play the game"
	// These do not.
	aPose     offer = "pose"
	aStart    offer = "start now"
	anotherGo offer = "play again"
)

func (o offer) changesTheResult() bool { return o == aPick || o == aVote || o == aCheer || o == aGame }

// stretch is a time for which the offer stays the same.
type stretch struct {
	offer        offer
	from, length time.Duration
}

// timeline runs from a player's asking to join a contest until they are sent back to the lobby.
type timeline []stretch

func (l timeline) length() time.Duration { return l[len(l)-1].from + l[len(l)-1].length }

func (l timeline) firstPick() time.Duration {
	if i := slices.IndexFunc(l, func(s stretch) bool { return s.offer == aPick }); i >= 0 {
		return l[i].from
	}
	return l.length()
}

func (l timeline) longestWait() (longest time.Duration) {
	for _, s := range l {
		if s.offer == nothing {
			longest = max(longest, s.length)
		}
	}
	return longest
}

func (l timeline) share(counts func(offer) bool) float64 {
	var sum time.Duration
	for _, s := range l {
		if counts(s.offer) {
			sum += s.length
		}
	}
	return sum.Seconds() / l.length().Seconds()
}

func (l timeline) String() (all string) {
	for _, s := range l {
		all += fmt.Sprintf("%6.1f s  %4.1f s  %s\n", s.from.Seconds(), s.length.Seconds(), s.offer)
	}
	return all
}

// offered reads the screen. A game is in play from the sound of GO until its score comes in chat.
func (g *gamePlayer) offered(inPlay bool) offer {
	menu, open := g.Menu()
	switch hint := g.Bar() + g.ActionBar(); {
	case open && strings.Contains(menu.Title, "pick a move"):
		return aPick
	case open && strings.Contains(menu.Title, "Vote"):
		return aVote
	case inPlay:
		return aGame
	case strings.Contains(hint, "to cheer"):
		return aCheer
	case strings.Contains(hint, "pose"):
		return aPose
	case strings.Contains(hint, "to start now"):
		return aStart
	case strings.Contains(hint, "to play again"):
		return anotherGo
	}
	return nothing
}

// compete enters a contest and never asks to start it. The player takes 4 s over each pick or vote, cheers a second
// after being told that they are next, and plays the game well. It may run beside other players' calls.
func (g *gamePlayer) compete(category string, play func(*gamePlayer)) (line timeline) {
	const step, thinking = 2 * testclient.Tick, 4 * time.Second
	var playing sync.WaitGroup
	defer playing.Wait()
	score := regexp.MustCompile(`^[\w ]+: \d+%`)
	began, scored := false, false
	g.Command("/contest join main " + category)
	for start, read := time.Now(), len(g.Chat()); time.Since(start) < 5*time.Minute; time.Sleep(step) {
		for _, heard := range g.Chat()[read:] {
			if read++; strings.Contains(heard.Text, "Thanks for coming") {
				return line
			}
			scored = scored || score.MatchString(heard.Text)
		}
		if !began && slices.ContainsFunc(g.Sounds(), isGo) {
			began = true
			playing.Go(func() { play(g) })
		}
		if now := g.offered(began && !scored); len(line) == 0 || line[len(line)-1].offer != now {
			line = append(line, stretch{offer: now, from: time.Since(start)})
		}
		last := &line[len(line)-1]
		switch menu, _ := g.Menu(); {
		case last.offer == aPick && last.length == thinking:
			_ = g.ClickSlot(highestFigure(menu)) // A failure shows as a pick that lasts until its deadline.
		case last.offer == aVote && last.length == thinking:
			_ = g.ClickSlot(slices.IndexFunc(menu.Items, func(item testclient.Item) bool { return item.Type != "" }))
		case last.offer == aCheer && last.length >= time.Second && strings.Contains(g.Bar(), "you're next"):
			g.LeftClick()
		}
		last.length += step
	}
	g.r.T.Errorf("%s's contest never ended:\n%s", g.Name, g.Transcript())
	return line
}

func isGo(s testclient.Sound) bool {
	return s.Name == "block.note_block.pling" && s.Pitch == 2 && s.Category == "player"
}

func highestFigure(menu testclient.Menu) (slot int) {
	for i, item := range menu.Items {
		if item.Count > menu.Items[slot].Count {
			slot = i
		}
	}
	return slot
}

// jumpWithWaves plays wave in its arena: it jumps as the creeper comes level.
func jumpWithWaves(g *gamePlayer) {
	const halfPlot = 10
	lane, jumpedFor, last := g.Player.Player().Position.X, 0, testclient.Entity{}
	for start := time.Now(); g.Bar() != "" && !strings.Contains(g.Title().Title, "★"); g.tick() {
		for _, creeper := range g.Entities("creeper") {
			if math.Abs(creeper.Position.X-lane) > halfPlot {
				continue
			}
			stride := creeper.Position.X - last.Position.X
			if creeper.ID == last.ID && creeper.ID != jumpedFor && creeper.Position.X+1.5*stride >= lane {
				jumpedFor = creeper.ID
				g.Tap(testclient.Space)
			}
			last = creeper
		}
		if time.Since(start) > 2*time.Minute {
			return
		}
	}
}

// With -v it prints the first player's timeline, and everyone's figures.
func TestADefaultContestKeepsItsPace(t *testing.T) {
	example, err := os.ReadFile("../../../../halls.example.yml")
	if err != nil {
		t.Fatal(err)
	}
	t.Parallel()
	for _, category := range contest.Categories() {
		for _, people := range []int{1, 4} {
			if !servertest.Thorough() && category.ID != "clever" {
				continue
			}
			t.Run(fmt.Sprintf("%s for %d", category.ID, people), func(t *testing.T) {
				t.Parallel()
				servertest.Run(t, 0, string(example), func(r *servertest.Rig) {
					r.Start()
					checkPace(r, category, people)
				})
			})
		}
	}
}

// checkPace has people join one contest three seconds apart.
func checkPace(r *servertest.Rig, category contest.Category, people int) {
	game := contest.DefaultRules().MappedGame(category)
	play := strategies()[game]
	if game == "wave" {
		play = jumpWithWaves
	}
	var players []*gamePlayer
	for i, name := range []string{"Ada", "Bo", "Cy", "Di"}[:people] {
		protocol := servertest.Mixed(i)
		p, err := r.TryJoin(testclient.Options{Name: name, Protocol: protocol, Physics: true}, testclient.Link{})
		r.Must(err)
		players = append(players, &gamePlayer{Player: p, r: r})
	}
	lines := make([]timeline, people)
	var competing sync.WaitGroup
	for i, g := range players {
		competing.Go(func() { lines[i] = g.compete(category.ID, play) })
		time.Sleep(3 * time.Second)
	}
	competing.Wait()

	r.T.Logf("Ada's timeline:\n%v", lines[0])
	for i, line := range lines {
		acting := line.share(func(o offer) bool { return o != nothing })
		r.T.Logf("%s: %.0f s in all, first pick at %.1f s, longest wait %.1f s, can act for %.0f%%, "+
			"and change the result for %.0f%%", players[i].Name, line.length().Seconds(), line.firstPick().Seconds(),
			line.longestWait().Seconds(), 100*acting, 100*line.share(offer.changesTheResult))
		if line.firstPick() > 25*time.Second || line.longestWait() > 12*time.Second || acting < 0.5 {
			r.T.Errorf("want a pick within 25 s, no wait over 12 s, and 50%% or more:\n%v", line)
		}
	}
	for _, s := range r.History().Contests[0].Standings {
		if !s.Bot && s.Minigame < 0.5 {
			r.T.Errorf("%s hardly played the game: %+v", s.Name, s)
		}
	}
}
