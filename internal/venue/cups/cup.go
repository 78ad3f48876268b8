package cups

import (
	"slices"
	"time"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/play/series"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/internal/venue/runner"
	"github.com/contesthall/contesthall/minigames"
)

// noShowWait is how long a game waits for an entrant who is not there, and gap is the rest between two games.
const noShowWait, gap = 5 * time.Second, 2 * time.Second

// cup is one that is being played.
type cup struct {
	env     *room.Env
	content *content.Snapshot
	rules   *config.Cup
	hall    *config.Hall
	series  *series.Series
	runner  *runner.Runner
	// entrants are by id, and pool is the games that they can all see.
	entrants map[string]contest.Entrant
	pool     []string
	rand     *minigames.Rand
	// unplayed is what is left of the pool.
	unplayed []string
}

// play starts a cup for these players, and as many bots as it needs.
func (m *Manager) play(id string, players, audience []*room.Player) {
	c := &cup{env: m.env, content: m.env.Content(), rand: minigames.NewRand(m.env.Seeds.Next())}
	c.rules, c.hall = c.content.Config.Cup(id), m.directory.OpenHall(c.content)
	if c.rules == nil || !c.rules.Enabled || c.hall == nil {
		tell(players, func(p *room.Player) { p.Tell("cup.none") })
		return
	}
	var entrants []contest.Entrant
	for _, p := range players {
		entrants = append(entrants, contest.Entrant{ID: p.ID, Name: p.Name()})
	}
	for place := directory.GameContest(c.content, c.hall); len(entrants) < c.rules.FillTo; {
		entrants = append(entrants, runner.Bot(place, c.rules.Difficulty, entrants, c.rand.Uint32()))
	}
	c.pool = c.rules.Pool
	if slices.ContainsFunc(players, (*room.Player).IsBedrock) {
		c.pool = arenaGames(c.content, c.rules) // Nobody on Bedrock is let into a cup that has none.
	}
	ids, byID := runner.Entrants(entrants)
	var err error
	if c.series, err = series.New(series.Setup{Format: series.Cup, Entrants: ids, Rounds: c.rules.Games}); err != nil {
		m.env.Log.Error("a cup could not start", "cup", id, "error", err)
		return
	}
	c.entrants = byID
	c.runner = runner.New(m.env, m.directory, runner.Options{
		Series: c.series, Entrants: byID, Kind: string(store.Cup), Again: "cup " + id, Gap: gap,
		Title:   func(l *lang.Language) text.Text { return l.Say("cup.title", messages.Cup(c.rules)) },
		Request: c.request, Changed: c.stopIfDeserted, Finished: c.finish, Failed: c.callOff,
		GaveUp: func(id string) { c.runner.Apply(series.Withdrawal(id), nil) },
	})
	c.runner.Start()
	c.runner.Do(func() {
		for _, first := range c.runner.Live() {
			tell(audience, func(p *room.Player) {
				if !p.Competing() {
					m.directory.WatchRoom(p, first.Room)
				}
			})
		}
	})
}

func arenaGames(snapshot *content.Snapshot, rules *config.Cup) []string {
	onBoard := func(id string) bool { return snapshot.Games.Find(id).Arena == nil }
	return slices.DeleteFunc(slices.Clone(rules.Pool), onBoard)
}

// request draws the first game, so that the cup starts at once, and the choices of each later vote.
func (c *cup) request(match series.Match) directory.MatchRequest {
	if len(c.unplayed) == 0 {
		c.unplayed = slices.Clone(c.pool)
	}
	games := slices.Clone(c.unplayed)
	c.rand.Shuffle(len(games), func(i, j int) { games[i], games[j] = games[j], games[i] })
	choices := min(c.rules.Choices, len(games))
	if match.Round == 1 {
		choices = 1
	}
	place := directory.GameContest(c.content, c.hall, games[:choices]...)
	place.Hall.Rules.Times.Registration, place.Hall.Rules.MinContestants = noShowWait, 1
	return directory.MatchRequest{Contest: place, GameOnly: true, Decided: c.decided, Undecided: c.undecided}
}

func (c *cup) decided(result directory.MatchResult) {
	game := result.Contest.State().Game
	c.runner.Do(func() { c.unplayed = slices.DeleteFunc(c.unplayed, func(id string) bool { return id == game }) })
}

// undecided ends the cup, since no person is there, or its game has failed or been cancelled.
func (c *cup) undecided(directory.MatchEnd) { c.runner.Stop(c.callOff) }

func (c *cup) callOff() { c.runner.Tell(func(p *room.Player) { p.Tell("cup.off") }) }

func (c *cup) deserted() bool {
	return !slices.ContainsFunc(c.series.Standings(), func(s series.Standing) bool {
		return !s.Withdrawn && !c.entrants[s.Entrant].IsBot()
	})
}

func (c *cup) stopIfDeserted() {
	if c.deserted() {
		c.runner.Stop(nil)
	}
}

// finish stores a cup only if a person has stayed, and a game has been played.
func (c *cup) finish() {
	c.runner.TellStandings("button.again")
	record := c.runner.Record(c.rules.ID)
	if !c.deserted() && len(record.Standings[0].Games) > 0 {
		c.env.Log.Info("cup finished", "cup", record.ID, "name", record.Name, "first", record.Standings[0].Player.Name)
		c.env.Storage.SaveSeries(record, nil)
	}
}
