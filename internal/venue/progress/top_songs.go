package progress

import (
	"cmp"
	"maps"
	"slices"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/minigames"
)

// chartFilter picks one of a charted game's setups: free play's, or that of a hall at a rank, with a player's pick.
type chartFilter struct {
	pick music.Pick
	hall *config.Hall
	rank contest.Rank
}

// words is the filter as it is typed.
func (f chartFilter) words() string {
	if f.hall == nil {
		return f.pick.Words()
	}
	return f.pick.Words() + " " + f.hall.ID + " " + f.rank.String()
}

func (f chartFilter) setup(snapshot *content.Snapshot, game *minigames.Definition) minigames.Setup {
	if f.hall == nil {
		return snapshot.FreeSetup(game)
	}
	return snapshot.HallSetup(f.hall, game, f.rank)
}

// topChart is /top for a game with a song.
func topChart(c *command.Caller, game *minigames.Definition, words []string) {
	findChart(c, game, words, func(library *music.Library, filter runFilter) { topPrepared(c, library, game, filter) })
}

// findChart reads the words that follow a game with a song, and calls use in the background, since only the music
// folder can tell where the song's name ends. If they fit no song or several, it tells the caller instead.
func findChart(c *command.Caller, game *minigames.Definition, words []string, use func(*music.Library, runFilter)) {
	ranks := content.RankIDs()
	filters := slices.Concat(filterWords(), longPeriods(), []string{"time"})
	view := c.Content.FreeView(game, OwnView(c.Player))
	c.Env.Background(func(library *music.Library) {
		var songs []*music.Entry
		if len(words) > 0 {
			songs = library.Songs()
		}
		r := music.ParseRequest(songs, game, words, slices.Concat(filters, ranks, command.HallIDs(c)))
		if r.Unclear() && len(r.Found) == 0 {
			// A hall's own song may be one that the list leaves out.
			song, err := library.Describe(r.Search)
			if err != nil {
				TellNoSong(c, game, r.Search, songs)
				return
			}
			r.Song = song.Name
		}
		filter := runFilterOf(r.Options)
		filter.usualView, filter.chart = view, chartFilterOf(c, r)
		if r.Unclear() {
			offerSongs(c, game, filter, r.Found)
		} else {
			use(library, filter)
		}
	})
}

func chartFilterOf(c *command.Caller, r music.Request) chartFilter {
	f := chartFilter{pick: r.Pick}
	for _, option := range r.Options {
		if rank, ok := contest.ParseRank(option); ok {
			f.rank, f.hall = rank, cmp.Or(f.hall, &c.Content.Config.Halls[0])
		} else if !slices.Contains(filterWords(), option) {
			f.hall = cmp.Or(c.Content.Config.Hall(option), f.hall)
		}
	}
	return f
}

func topPrepared(c *command.Caller, library *music.Library, game *minigames.Definition, filter runFilter) {
	setup := library.Apply(filter.chart.setup(c.Content, game), filter.chart.pick)
	prepared, err := content.Prepare(library, game, setup)
	switch {
	case err == nil:
		settings := prepared.Setup.Settings
		played := music.Pick{Difficulty: settings[music.DifficultySetting], Length: settings[music.LengthSetting]}
		caption := c.Say("top.chart", append(ChartArgs(played), lang.String("song", prepared.Rhythm.Title))...)
		showRuns(c, game, filter, prepared.Leaderboards(), text.Join(caption, chartButtons(c, game, filter, played)))
	case filter.chart == chartFilter{}:
		c.Env.Log.Warn("a game cannot be prepared, so its last leaderboard is shown", "game", game.ID, "error", err)
		showRuns(c, game, filter, c.Content.FreeBoards[game.ID], nil)
	default:
		c.Tell("top.no-chart", lang.String("problem", err.Error()))
	}
}

// chartButtons offer the song's other charts, and the halls that play the game in a way of their own.
func chartButtons(c *command.Caller, game *minigames.Definition, shown runFilter, played music.Pick) text.Text {
	var buttons text.Text
	offer := func(chart chartFilter, key string, name lang.Arg) {
		line := runFilter{period: shown.period, chart: chart}.line(game)
		buttons = text.Join(buttons, c.Button(line, key, name))
	}
	for _, key := range []string{music.DifficultySetting, music.LengthSetting} {
		for _, value := range music.Choices(game, key) {
			other := shown.chart
			if key == music.LengthSetting {
				other.pick.Length = value
			} else {
				other.pick.Difficulty = value
			}
			if value != played.Difficulty && value != played.Length {
				offer(other, "button.chart", ChoiceArg("choice", value))
			}
		}
	}
	free := c.Content.FreeSetup(game)
	for i := range c.Content.Config.Halls {
		hall := &c.Content.Config.Halls[i]
		own := c.Content.HallSetup(hall, game, contest.Normal)
		if shown.chart == (chartFilter{}) && (own.Band != free.Band || !maps.Equal(own.Settings, free.Settings)) {
			offer(chartFilter{hall: hall}, "button.hall-chart", messages.Hall(hall))
		}
	}
	return buttons
}

// offerSongs asks which of several songs is meant.
func offerSongs(c *command.Caller, game *minigames.Definition, filter runFilter, songs []*music.Entry) {
	var links []text.Text
	for _, song := range songs[:min(len(songs), topLines)] {
		filter.chart.pick.Song = song.Name
		links = append(links, c.Say("top.song-link", lang.String("song", song.Name)).Runs(filter.line(game), nil))
	}
	tellList(c, "top.which-song", links)
	if more := len(songs) - len(links); more > 0 {
		c.Tell("list.more", lang.Int("count", more))
	}
}

// TellNoSong says that none of the songs fits a search, and names the nearest. Any goroutine may call it.
func TellNoSong(c *command.Caller, game *minigames.Definition, search string, songs []*music.Entry) {
	line, titles := c.Say("unknown.song", lang.String("word", search)), make([]string, len(songs))
	for i, song := range songs {
		titles[i] = song.Title
	}
	if nearest, ok := suggest.Nearest(search, titles); ok {
		line = text.Join(line, c.Say("unknown.did-you-mean", lang.String("nearest", nearest)))
	}
	c.Reply(text.Join(line, c.Button(SongsLine(c.Content, game), "button.songs")))
}

// SongsLine is the command that lists a game's songs.
func SongsLine(snapshot *content.Snapshot, game *minigames.Definition) string {
	if game == snapshot.SongGame() {
		return "/songs"
	}
	return "/songs " + game.ID
}

// ChoiceArg fills a placeholder with the name of a chart's difficulty or length.
func ChoiceArg(name, value string) lang.Arg {
	return lang.Nested(name, "jukebox.choice."+value, value)
}

// ChartArgs fill {difficulty} and {length}.
func ChartArgs(pick music.Pick) []lang.Arg {
	return []lang.Arg{ChoiceArg("difficulty", pick.Difficulty), ChoiceArg("length", cmp.Or(pick.Length, "short"))}
}
