package cli

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/minigames"
)

const maxRuns = 100_000

type simulateCommand struct {
	configFlag
	Hall string `placeholder:"H" longhelp:"simulateHall"`
	Seed uint32 `default:"1" placeholder:"S" help:"The same seed gives the same result. By default 1."`

	Game    simulateGameCommand    `cmd:"" default:"withargs" longhelp:"simulateGame"`
	Contest simulateContestCommand `cmd:"" help:"Hold a contest of bots, and tell its story."`

	Tournament simulateTournamentCommand `cmd:"" help:"Draw a tournament, and list its matches and standings."`
}

func (simulateCommand) Help() string {
	return "A game also takes --bot LEVEL, --rank R and --runs N, " +
		"a contest --category, --rank, --seat and --runs, and a tournament --format and --entrants. " +
		"The levels are " + strings.Join(levelNames(), ", ") + "." +
		examples("simulate rhythm --bot hard --runs 200", "simulate contest --hall party --category cute --seed 7")
}

func (c *simulateCommand) hall(loaded *config.Config) (*config.Hall, error) {
	if c.Hall == "" {
		return &loaded.Halls[0], nil
	}
	if hall := loaded.Hall(c.Hall); hall != nil {
		return hall, nil
	}
	return nil, unknown("hall", c.Hall, names(loaded.Halls, func(hall config.Hall) string { return hall.ID }))
}

// hallSetup has the song of the hall's playlist, if there is one, that --seed picks.
func (c *simulateCommand) hallSetup(
	loaded *content.Snapshot, hall *config.Hall, game *minigames.Definition, rank contest.Rank,
) minigames.Setup {
	setup := loaded.HallSetup(hall, game, rank)
	if game.Charted && len(hall.Playlist) > 0 {
		setup.Settings = maps.Clone(setup.Settings)
		setup.Settings[music.SongSetting] = hall.Playlist[(c.Seed-1)%uint32(len(hall.Playlist))]
	}
	return setup
}

func levelNames() []string {
	return names(bots.Levels(), func(level bots.Level) string { return string(level) })
}

type simulateGameCommand struct {
	Name string `arg:"" name:"game" complete:"games" help:"A game's id, its name, or an activity."`
	Bot  string `default:"medium" placeholder:"LEVEL" complete:"levels" longhelp:"bot"`
	Rank string `placeholder:"R" complete:"ranks" help:"Play as the hall's contests of this rank do."`
	Runs int    `default:"100" placeholder:"N" help:"How many times to play, each with the next seed. By default 100."`
}

func (simulateGameCommand) Help() string {
	return "Scores run from 0 to 1." +
		examples("simulate rhythm --bot hard --runs 200",
			"simulate whack --bot masher --hall party --rank master --json")
}

func (c simulateGameCommand) Run(s *streams, games minigames.List, shared *simulateCommand) error {
	level, err := choose("level", c.Bot, levelNames())
	if err != nil {
		return usageError{err}
	}
	if c.Runs < 1 || c.Runs > maxRuns {
		return usagef("--runs must be from 1 to %d, not %d", maxRuns, c.Runs)
	}
	rank, ok := contest.ParseRank(c.Rank)
	if !ok && c.Rank != "" {
		return usageError{unknown("rank", c.Rank, content.RankIDs())}
	}
	loaded, library, err := shared.load(s, games)
	if err != nil {
		return err
	}
	game := loaded.Config.Find(c.Name)
	if game == nil {
		return usageError{unknown("game", c.Name, append(loaded.Games.IDs(), "contest", "tournament"))}
	}
	setup := loaded.FreeSetup(game)
	if shared.Hall != "" || c.Rank != "" {
		hall, err := shared.hall(loaded.Config)
		if err != nil {
			return err
		}
		setup = shared.hallSetup(loaded, hall, game, rank)
	}
	prepared, err := content.Prepare(library, game, setup)
	if err != nil {
		return err
	}
	result := simulation{Game: game.ID, Bot: level, Seed: shared.Seed, Settings: prepared.Label}
	for run := range c.Runs {
		prepared.Setup.Seed = shared.Seed + uint32(run)
		played, err := bots.Play(game, prepared.Setup, bots.Level(level), prepared.Setup.Seed)
		if err != nil {
			return err
		}
		outcome := played.Run.Result()
		result.Scores = append(result.Scores, outcome.Score)
		result.Mean += outcome.Score
		result.MeanMS += int(outcome.Duration)
	}
	result.Mean /= float64(c.Runs)
	result.MeanMS /= c.Runs
	return s.answer(result, func() { result.describe(s, game.Name) })
}

// A simulation is the runs of one bot at one game.
type simulation struct {
	Game   string    `json:"game"`
	Bot    string    `json:"bot"`
	Seed   uint32    `json:"seed"`
	Mean   float64   `json:"mean"`
	MeanMS int       `json:"mean_duration_ms"`
	Scores []float64 `json:"scores"`
	// Settings says how the game differed from its defaults.
	Settings string `json:"settings"`
}

func (r simulation) describe(s *streams, gameName string) {
	const longestBar = 40
	s.say("%s: %s by the %s bot, from seed %d", gameName, count(len(r.Scores), "run"), r.Bot, r.Seed)
	if r.Settings != "" {
		s.say("Settings: %s.", r.Settings)
	}
	s.say("Mean score %.3f, lowest %.3f, highest %.3f. Mean length %s.",
		r.Mean, slices.Min(r.Scores), slices.Max(r.Scores), messages.Clock(time.Duration(r.MeanMS)*time.Millisecond))
	s.say("")
	var tenths [10]int
	for _, score := range r.Scores {
		tenths[min(max(lang.WholePercent(score)/10, 0), len(tenths)-1)]++
	}
	most := slices.Max(tenths[:])
	for tenth, runs := range slices.Backward(tenths[:]) {
		bar := strings.Repeat("#", (runs*longestBar+most-1)/most)
		s.say("%.1f to %.1f %6d%s", float64(tenth)/10, float64(tenth+1)/10, runs, strings.TrimRight(" "+bar, " "))
	}
}
