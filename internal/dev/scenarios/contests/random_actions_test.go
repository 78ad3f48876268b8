package contests_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

// randomCrowd is six players whose actions are drawn at random from a seed.
type randomCrowd struct {
	*rand.Rand
	r *servertest.Rig
	// players has nil for those who are offline.
	players [6]*servertest.Player
}

func (c *randomCrowd) oneOf(choices ...string) string { return choices[c.IntN(len(choices))] }

func (c *randomCrowd) config() string {
	series := "cups.quick: {pool: [timing, wave], games: 2, wait: 2s, fill-to: " + c.oneOf("2", "4") + "}\n" +
		"tournaments.open: {game: timing, registration: 5s, no-show: 5s, entrants.max: 4, format: " +
		c.oneOf("single", "double", "round-robin", "swiss") + "}\n"
	return series + "games.wave.view: arena\ngames.whack.view: arena\n" + quickHall(
		"copies: "+c.oneOf("1", "2"), "contestants.min: "+c.oneOf("1", "2"),
		"contestants.max: "+c.oneOf("2", "3", "4"), "rounds: "+c.oneOf("1", "2"),
		"bots.enabled: "+c.oneOf("true", "true", "false"), "phases.registration: "+c.oneOf("0", "2s", "4s"),
		"phases.game-vote: 2s",
		"minigames.selection-mode: "+c.oneOf("player_choice", "player_choice", "sequential", "random", "disabled"),
		"minigames.pool: [timing, "+c.oneOf("sequence", "wave", "balance")+"]",
		"minigames.view: "+c.oneOf("arena", "arena", "board"),
		"minigames.sequence.rounds: 1", "minigames.wave.waves: 1", "minigames.balance.rounds: 1",
		"minigames.category-mapping: {cool: timing, cute: timing, beauty: timing}",
	)
}

func (c *randomCrowd) logIn(i int) {
	protocols := testclient.Protocols()
	options := testclient.Options{Name: fmt.Sprint("P", i), Quiet: true, Protocol: protocols[c.IntN(len(protocols))]}
	p, err := c.r.TryJoin(options, testclient.Link{Delay: time.Duration(c.IntN(3)) * 40 * time.Millisecond})
	c.r.Must(err)
	c.players[i] = p
}

func (c *randomCrowd) act() {
	i := c.IntN(len(c.players))
	p := c.players[i]
	switch roll := c.IntN(200); {
	case p == nil || roll < 2:
		c.logIn(i)
	case roll < 8:
		p.Close()
		c.players[i] = nil
	case roll < 9:
		c.r.Write("halls.yml", c.config())
		c.r.Console(c.oneOf("hall reload", "hall reload", "contest cancel "+p.Name))
	case roll < 18:
		p.Command(c.oneOf("leave", "leave", "leave queue"))
	case roll < 26:
		if guest := c.players[c.IntN(len(c.players))]; guest != nil {
			p.Command("party invite " + guest.Name)
			c.r.Pass(200 * time.Millisecond)
			guest.Command("party accept")
		}
	case roll < 32:
		p.Command(c.oneOf("party", "party private", "party leave", "party kick P2", "party leader P3"))
	case roll < 44:
		c.actInSeries(p)
	case roll < 105:
		p.Command(c.oneOf(
			"contest join", "contest join", "contest join cool", "contest join cute", "contest start",
			"contest spectate", "contest spectate P1", "contest",
			"contest move 1", "contest move", "skip", "vote", "vote timing", "vote P0",
			"play timing", "play", "partner", "music", "play wave", "play whack", "watch", "view board", "view arena",
		))
	default:
		c.clickOrMove(p)
	}
}

func (c *randomCrowd) actInSeries(p *servertest.Player) {
	other := c.players[c.IntN(len(c.players))]
	switch roll := c.IntN(12); {
	case roll < 3 && other != nil:
		p.Command("duel " + other.Name + " timing " + c.oneOf("1", "3"))
		c.r.Pass(200 * time.Millisecond)
		other.Command(c.oneOf("duel accept", "duel accept", "duel rematch", "duel decline"))
	case roll < 4 && strings.Contains(c.r.Console("tournament list"), "No tournament"):
		c.r.Console("tournament create open")
		for _, entrant := range c.players {
			if entrant != nil {
				entrant.Command("tournament join")
			}
		}
	case roll < 6:
		c.r.Console("tournament " + c.oneOf("pause open", "resume open", "start open", "remove open "+p.Name,
			"correct open "+c.oneOf("1 ", "2 ", "3 ")+c.oneOf(p.Name, "(draw)")))
	default:
		p.Command(c.oneOf("cup", "cup", "cup leave", "duel", "duel bot timing", "duel rematch",
			"tournament", "tournament watch", "tournament next", "tournament leave confirm"))
	}
}

func (c *randomCrowd) clickOrMove(p *servertest.Player) {
	menu, open := p.Menu()
	switch roll := c.IntN(10); {
	case open && roll < 2:
		p.CloseMenu()
	case open:
		for _, slot := range c.Perm(len(menu.Items)) {
			if menu.Items[slot].Type != "" {
				for range 1 + c.IntN(2) {
					_ = p.ClickSlot(slot) // The server may have closed the menu just now.
				}
				break
			}
		}
	case roll < 2:
		p.Swap()
	case roll < 4:
		p.Tap(testclient.Space)
	case roll < 5:
		p.Say("hello")
	case roll < 6:
		step := testclient.Vec{X: c.Float64()*20 - 10, Y: float64(-100 * c.IntN(2)), Z: c.Float64()*20 - 10}
		p.MoveTo(p.Player().Position.Add(step))
	case roll < 7:
		p.Drop()
	default:
		p.SelectSlot([]int{0, 0, 0, 7, 8}[c.IntN(5)])
		p.RightClick()
	}
}

// awaitEmptyHalls waits for the halls to empty by themselves, and returns who is online.
func (c *randomCrowd) awaitEmptyHalls() (online []*servertest.Player) {
	r := c.r
	r.Console("tournament resume open")
	const longestRest = 3 // seconds with no match, in a duel or a cup
	for start, quiet := time.Now(), 0; quiet <= longestRest; quiet++ {
		r.Pass(time.Second)
		if len(r.Live().Halls[0].Contests) > 0 || !strings.Contains(r.Console("tournament list"), "No tournament") {
			quiet = 0
		}
		if time.Since(start) > 8*time.Minute {
			r.T.Fatalf("a hall or a tournament is stuck: %+v\n%s", r.Live(), r.Console("tournament bracket"))
		}
	}
	wantLoad(r, 0, 0)
	for _, p := range c.players {
		if p == nil {
			continue
		}
		if reason, ended := p.Disconnected(); ended {
			r.T.Fatalf("%s was disconnected: %s", p.Name, reason)
		}
		p.CloseMenu()
		p.Command("leave") // A free game's results stay up until they are left.
		online = append(online, p)
	}
	r.Pass(time.Second)
	if counted := r.Live().Players; counted != len(online) {
		r.T.Errorf("the server counts %d players, want %d", counted, len(online))
	}
	return online
}

// Set HALL_SEEDS for a longer run. The seed fixes what the players do; the server draws its own games and bots.
func TestNothingIsLeftBehindWhateverPlayersDo(t *testing.T) {
	seeds, err := strconv.Atoi(os.Getenv("HALL_SEEDS"))
	if err != nil {
		seeds = 8
		if !servertest.Thorough() {
			seeds = 2
		}
	}
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			crowd := &randomCrowd{Rand: rand.New(rand.NewPCG(seed, 0))}
			onTapServer(t, crowd.config(), func(r *servertest.Rig) {
				crowd.r = r
				for range 500 {
					crowd.act()
					r.Pass(time.Duration(crowd.IntN(2)*crowd.IntN(400)) * time.Millisecond)
				}
				online := crowd.awaitEmptyHalls()
				inWorkingLobby(r, online...)
				for _, p := range online {
					r.Want(p.Do("/duel bot timing"), "Duel against") // No earlier duel holds them.
				}
			})
		})
	}
}
