package config

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/input/yamlread"
	"github.com/contesthall/contesthall/minigames"
)

// Hall is one hall.
type Hall struct {
	ID          string // lower case, with dashes
	DisplayName string // with & colour codes
	// Enabled is false for a hall that takes no entries until a command opens it.
	Enabled bool
	// Permission, unless empty, is needed to compete here.
	Permission string
	// Categories are in menu order. There is at least one.
	Categories []Category
	Copies     int
	// Rules map each of the hall's categories to a game.
	Rules contest.Rules
	// SkillBand and Settings are those of Normal rank. See [Hall.Setup].
	SkillBand int
	// Settings has every game's, complete and canonical, by game id.
	Settings map[string]minigames.Settings
	// Views has every game's too, and BoardView for one that has no arena.
	Views map[string]View
	// Playlist has the songs that a contest draws from, in place of a charted game's own. With SongVote the
	// contestants choose among a few of them or, if there are none, of all songs.
	Playlist []string
	SongVote bool
	Music    Music
	// Training is false for a hall whose partners are as the roster has them, and whose games train none.
	Training bool
	// Points are paid by place, first place first. Later places earn none.
	Points []int
	// DailyLimit is how many of a player's contests in a day earn points and rewards.
	DailyLimit int
	Rewards    []Reward
	// Schematic is a .schem file, or empty for the built-in hall.
	Schematic string
	Positions HallPositions

	ownCategories []Category
	view          View
	// fixedBand and fixedKeys, by game id, are what the file sets, and so what no rank changes.
	fixedBand bool
	fixedKeys map[string][]string
}

// Setup has a game's band and settings in the hall's contests of a rank. Higher ranks are harder, as far as the file
// leaves those unset.
func (h Hall) Setup(game *minigames.Definition, rank contest.Rank) minigames.Setup {
	setup := minigames.Setup{Band: h.SkillBand, Settings: h.Settings[game.ID], Contest: true}
	setup = game.Harder(setup, int(rank-contest.Normal), h.fixedKeys[game.ID]...)
	if h.fixedBand {
		setup.Band = h.SkillBand
	}
	return setup
}

// Share is the part of a contest's total that the minigame is worth, from 0 to 0.5.
func (h Hall) Share() float64 {
	if h.Rules.Selection == contest.Disabled {
		return 0
	}
	const appeal = 1000 // any will do: a perfect game beside the best appeal earns the full share
	total := contest.Total(h.Rules.ScoreWeight, appeal, appeal, 1)
	return math.Round((total-appeal)/total*1e6) / 1e6
}

// Music names a hall's songs. An empty name is silence.
type Music struct {
	Volume                                       float64
	Registration, Introduction, Judging, Results string
	// Appeal has the song of the appeal rounds for each of the hall's categories, by id.
	Appeal map[string]string
}

const (
	defaultVolume = 0.6
	maxPlaylist   = 500
)

func (l *loader) defaultHall(id string) Hall {
	hall := Hall{
		ID: id, Enabled: true, DisplayName: title(id), Categories: builtInCategories(), Copies: 8,
		Rules: defaultRules(l.Games), SkillBand: minigames.DefaultBand, Settings: map[string]minigames.Settings{},
		Views: map[string]View{}, fixedKeys: map[string][]string{},
		Music: Music{
			Volume: defaultVolume, Appeal: map[string]string{},
			Registration: "registration", Introduction: "introduction", Judging: "judging", Results: "results",
		},
		Points: []int{30, 20, 10, 5}, DailyLimit: 10, Training: true,
	}
	if id == "main" {
		hall.DisplayName = "Main Hall"
	}
	for _, category := range hall.Categories {
		hall.Music.Appeal[category.ID] = category.ID
	}
	for _, game := range l.Games {
		hall.Settings[game.ID] = defaultSettings(game)
	}
	return hall
}

func (l *loader) halls(field *[]Hall) value {
	return named(field, "HALL", l.defaultHall, func(h Hall) string { return h.ID }, l.hall)
}

func (l *loader) hall(h *Hall) value {
	r := &h.Rules
	return section(
		declare("enabled", boolean(&h.Enabled), "false closes it, like /hall close."),
		declare("display-name", displayName(&h.DisplayName), nameHelp),
		declare("permission", l.askedPermission(&h.Permission),
			"Needed to compete here. Choose any name, such as halls.gold."),
		declare("categories", categoryList(h),
			"On offer: built-in ones, activities such as mining, or the hall's own."),
		declare("custom-categories", l.customCategories(h),
			"New or changed categories, by id. Without a categories key, all are on offer."),
		declare("contestants", l.contestants(r), "Bots included. Registration ends early when full."),
		declare("copies", whole(&h.Copies, 1, 1000), "Contests at once; then players queue."),
		declare("rounds", whole(&r.Rounds, 1, contest.MaxRounds), "Appeal rounds."),
		declare("phases", phases(&r.Times), "The longest that each lasts. A turn is one contestant's move."),
		declare("appeal", section(
			declare("combo", decimal(&r.Combo, 1, contest.MaxCombo), "Multiplies a follow-up move."),
			declare("jam", decimal(&r.JamShare, 0, 1), "The share of the previous turn that a jam steals."),
			declare("crowd-bonus", decimal(&r.CrowdBonus, 0, 1),
				"The share of 100 points that filling the crowd's meter pays."),
		), "The scoring of moves."),
		declare("training", boolean(&h.Training), "false ignores partners' training here, and adds none."),
		declare("bots", bots(&r.Bots), "Simulated contestants."),
		declare("minigames", l.hallGames(h), "The minigame of a contest."),
		declare("music", l.music(&h.Music), "The songs of each phase."),
		declare("points",
			words(l, &h.Points, contest.MaxContestants, func(points *int) value { return whole(points, 0, maxPoints) }),
			"By place."),
		declare("daily-limit", whole(&h.DailyLimit, 0, 10_000),
			"A player's paid contests in a day, counting all halls."),
		declare("rewards", l.contestRewards(&h.Rewards), "Sent for a result."),
		declare("schematic", l.file(&h.Schematic), "Your own build, as a .schem."),
		declare("positions", l.hallPositions(&h.Positions),
			"Places in the schematic. Those left out are worked out from the rest."),
	).then(func(n *yamlread.Node) {
		l.finishCategories(h, n)
		checkBuild(n, h.Schematic, l.CheckHall, *h)
	})
}

// nameHelp describes a display name.
const nameHelp = "By default, made from the id."

func displayName(field *string) value {
	const longest = 200
	usual := *field
	return styled(text(field, longest), field, 1).then(func(*yamlread.Node) { *field = cmp.Or(*field, usual) })
}

func (l *loader) contestants(r *contest.Rules) value {
	return l.ifValid(section(
		declare("min", whole(&r.MinContestants, 1, contest.MaxContestants), "The fewest that a contest needs."),
		declare("max", whole(&r.MaxContestants, 1, contest.MaxContestants),
			"The most. Registration ends early when it is reached."),
	), func(n *yamlread.Node) {
		if r.MinContestants > r.MaxContestants {
			n.Errorf("min is %d, which is more than max, %d; lower min or raise max",
				r.MinContestants, r.MaxContestants)
		}
	})
}

func phases(t *contest.Times) value {
	phase := func(name string, field *time.Duration, help string) key {
		return declare(name, longDuration(field, time.Hour), help)
	}
	return section(
		phase("registration", &t.Registration, "Waiting for entrants."),
		phase("introduction", &t.Introduction, "Announcing the contestants."),
		phase("presentation", &t.Presentation, "The partners' spotlights, all together."),
		phase("move-selection", &t.MoveSelection, "Picking a move, each round."),
		phase("turn", &t.Turn, "One contestant's performance."),
		phase("game-vote", &t.GameVote, "Voting for the minigame, under player_choice."),
		phase("game-results", &t.GameResults, "Showing the minigame's results."),
		phase("judging", &t.Judging, "The vote."),
		phase("results", &t.Results, "The podium."),
	)
}

func bots(b *contest.BotRules) value {
	const byRank contest.Difficulty = "by-rank"
	level := cmp.Or(b.Difficulty, byRank)
	difficulty := choice(&level, slices.Insert(contest.Difficulties(), 0, byRank)...).then(func(*yamlread.Node) {
		if level != byRank {
			b.Difficulty = level
		}
	})
	return switchable(&b.Enabled, section(
		declare("enabled", boolean(&b.Enabled), "Let bots take part."),
		declare("fill-empty-slots", boolean(&b.FillEmptySlots), "Give bots the free places."),
		declare("difficulty", difficulty, "by-rank runs from easy in Normal to expert in Master."),
	))
}

func (l *loader) hallGames(h *Hall) value {
	r := &h.Rules
	pool := l.ifValid(words(l, &r.Pool, maxEntries, l.game), func(n *yamlread.Node) {
		if len(r.Pool) == 0 && r.Selection != contest.CategoryBased && r.Selection != contest.Disabled {
			n.Errorf("%s needs at least one game in the pool", r.Selection)
		}
		different := len(slices.Compact(slices.Sorted(slices.Values(r.Pool))))
		if r.Selection == contest.PlayerChoice && different < len(r.Pool) {
			n.Errorf("a game is listed twice; a vote needs each once")
		}
	})
	song := func(name *string) value { return l.song(name, false) }
	keys := []key{
		declare("selection-mode", selectionMode(&r.Selection), "How the game is chosen."),
		declare("score-weight", decimal(&r.ScoreWeight, 0, 1), "0.2 is a fifth of the total; 1 equals the appeal."),
		declare("allow-skip", boolean(&r.AllowSkip), "Allow skipping until GO."),
		declare("skip-penalty", decimal(&r.SkipPenalty, 0, 1), "The share of their usual score that a skip costs."),
		declare("skill-band", skillBand(&h.SkillBand).then(func(n *yamlread.Node) { h.fixedBand = !n.IsEmpty() }),
			"Higher is easier. If set, ranks do not lower it."),
		declare("pool", pool, "For random, sequential and player_choice."),
		declare("category-mapping", table(r.Mapping, "category: game", l.game), "Those left out keep their defaults."),
		declare("playlist", list(l, &h.Playlist, maxPlaylist, (*yamlread.Node).Items, song),
			"Each contest draws one, in place of nbs-file."),
		declare("song-vote", boolean(&h.SongVote), "Vote among five songs of the playlist, or else of the jukebox."),
	}
	keys = append(keys, l.sharedViewKeys(&h.view, "For all of this hall's games.")...)
	for _, game := range l.Games {
		fix := func(key string) { h.fixedKeys[game.ID] = append(h.fixedKeys[game.ID], key) }
		keys = append(keys, gameKey(game, l.settings(game, h.Settings[game.ID], fix, hallViewKeys(h, game)...)))
	}
	return section(keys...)
}

func selectionMode(field *contest.SelectionMode) value {
	v := choice(field, contest.SelectionModes()...)
	read := v.read
	v.read = func(n *yamlread.Node) {
		if word, ok := n.Word(); ok && word != "" && isNone(word) {
			n = n.WithText(string(contest.Disabled))
		}
		read(n)
	}
	return v
}

func (l *loader) music(m *Music) value {
	const phaseSongHelp = "Plays in that phase."
	song := func(field *string) value { return l.song(field, true) }
	return section(
		declare("volume", decimal(&m.Volume, 0, 1), "0 is silent."),
		declare("registration", song(&m.Registration), phaseSongHelp),
		declare("introduction", song(&m.Introduction), phaseSongHelp),
		declare("appeal", table(m.Appeal, "category: song", song), "A category with none borrows a related one's."),
		declare("judging", song(&m.Judging), phaseSongHelp),
		declare("results", song(&m.Results), phaseSongHelp),
	)
}
