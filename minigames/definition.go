package minigames

// Family groups games in menus and in the lobby.
type Family string

// The families.
const (
	Stage   Family = "stage"
	Catalog Family = "catalog"
	Arcade  Family = "arcade"
)

// Definition describes a game. It is shared between goroutines and never changed.
type Definition struct {
	ID     string
	Name   string
	Family Family
	// Aliases work wherever the id does, as does Name.
	Aliases []string
	// Activities are the names that lead to this game unless an admin maps them elsewhere.
	Activities []string
	// Trains, if set, is the category in which the game trains a partner: cool, beauty, cute, clever or tough.
	Trains string
	// Icon is a Minecraft item.
	Icon string
	// Rules is the version of the rules, from 1. Stored runs replay under their own: see [Setup.Rules].
	Rules    int
	Settings []Setting
	// Validate, if set, refuses complete settings that do not fit together.
	Validate func(Settings) error
	// Events names the values of each event that the game records.
	Events []string
	// Texts are the English words of the game's labels, by message name, with {placeholders}.
	// Every game has "goal", "controls" and "scoring" for its explainer, and a short "hint".
	Texts map[string]string
	// Charted games need [Setup.Chart]. A server makes it from a song, by four settings that the game must declare:
	// "nbs-file", "difficulty", "lane-count" and "bpm". It may also declare "length", with the choices short and whole.
	Charted bool
	// Words is the default [Setup.Words], for a game that needs a list.
	Words func() []string
	// Secret games test memory or solve a puzzle, so spectators may watch only bots play them.
	Secret bool
	// Reflex games are judged by the least round trip and no offset, since faked lag would pay.
	Reflex bool
	// IgnoresSeed says that every seed gives the same game, so a race against a ghost, which is on the ghost's seed,
	// counts like any other run. Otherwise a race sets no record and earns nothing.
	IgnoresSeed bool
	// TieBreak orders a leaderboard's runs that have the same score and points.
	TieBreak TieBreak
	// Quickest is a mean time that no person beats. A server holds a run that does for its staff to watch. With
	// [ByReaction] it is the mean answer, and 0 means 120. With [ByTime] it is what a run that scores 1 takes for each
	// of its events, beyond the game's shortest length, and 0 sets no limit.
	Quickest Millis
	// Prize holds an arcade game's defaults.
	Prize Prize
	// Arena, if set, is the view in which the game is played unless a board is asked for.
	Arena *Arena
	// Start begins a run.
	Start func(*Env) Game
}

// TieBreak is a way to tell equal runs apart.
type TieBreak int

// The tie-breaks. In each, less is better.
const (
	// ByTime compares how long the runs took.
	ByTime TieBreak = iota
	// ByPrecision compares [Counts.MeanError], for a game that says how early or late each hit was.
	ByPrecision
	// ByReaction does too, for a game whose [Feedback.Error] is how long the player took to answer.
	ByReaction
)

// Prize is what a win pays.
type Prize struct {
	Points int
	// ShortestGame is the least time that a paid win may take.
	ShortestGame Millis
}
