package music

import (
	"maps"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/minigames"
)

// Pick is a player's choice of chart. An empty field leaves the configured setting.
type Pick struct{ Song, Difficulty, Length string }

// Words is the pick as it is typed, which [ParseRequest] reads back.
// A very long name is cut to fit a command, and is then found by searching.
func (p Pick) Words() string {
	const longest = 150
	song := text.Clean(p.Song[:min(len(p.Song), longest)])
	return strings.Join(strings.Fields(song+" "+p.Difficulty+" "+p.Length), " ")
}

// Choices lists the values of one of a game's settings. It is nil if the game has no such setting.
func Choices(game *minigames.Definition, key string) []string {
	for _, setting := range game.Settings {
		if setting.Key == key {
			return setting.Choices
		}
	}
	return nil
}

// Apply returns a setup with a pick's chart. A configured tempo stays only with the configured song.
func (l *Library) Apply(setup minigames.Setup, pick Pick) minigames.Setup {
	settings := maps.Clone(setup.Settings)
	if pick.Song != "" && settings.Float(BPMSetting) != 0 && !l.sameSong(settings[SongSetting], pick.Song) {
		settings[BPMSetting] = "0"
	}
	picked := map[string]string{SongSetting: pick.Song, DifficultySetting: pick.Difficulty, LengthSetting: pick.Length}
	for key, value := range picked {
		if value != "" {
			settings[key] = value
		}
	}
	setup.Settings = settings
	return setup
}

func (l *Library) sameSong(a, b string) bool {
	f := openFolder(l.dir)
	defer f.close()
	first, _ := f.findSong(a)
	second, _ := f.findSong(b)
	return first.fileVersion == second.fileVersion
}

// Request is what a player has typed after a game's name: a song, and then options in any order.
type Request struct {
	// Pick has a Song if just one was Found.
	Pick
	// Search is the words that were taken for the song, and Found the songs that they fit.
	Search string
	Found  []*Entry
	// Options are those of the caller's own options that were typed.
	Options []string
}

// Unclear reports whether a song was asked for, and none or several fit.
func (r Request) Unclear() bool { return r.Search != "" && r.Song == "" }

// ParseRequest reads a song, a difficulty, a length and any of the caller's own options. A song's name may end in
// an option's word: the longest name that a song has wins, one that is spelt as typed before others, and any whole
// name before a search. Words that are all options name no song.
func ParseRequest(songs []*Entry, game *minigames.Definition, words, options []string) (r Request) {
	difficulties, lengths := Choices(game, DifficultySetting), Choices(game, LengthSetting)
	known, shortest := slices.Concat(difficulties, lengths, options), len(words)
	for ; shortest > 0; shortest-- {
		if _, ok := suggest.Exact(words[shortest-1], known); !ok {
			break
		}
	}
	taken := shortest
	if shortest > 0 {
		r.Found, taken = findTyped(songs, words, shortest)
	}
	if r.Search = strings.Join(words[:taken], " "); len(r.Found) == 1 {
		r.Song = r.Found[0].Name
	}
	for _, word := range words[taken:] {
		switch word, _ := suggest.Exact(word, known); {
		case slices.Contains(difficulties, word):
			r.Difficulty = word
		case slices.Contains(lengths, word):
			r.Length = word
		default:
			r.Options = append(r.Options, word)
		}
	}
	return r
}

// findTyped gives the songs that the first words name, and how many words that took, at least shortest.
func findTyped(songs []*Entry, words []string, shortest int) (found []*Entry, taken int) {
	// No song's name ends in more options than this, which bounds the work.
	longest := min(len(words), shortest+8)
	for _, find := range []func([]*Entry, []string) []*Entry{spelt, named, Search} {
		for taken = longest; taken >= shortest; taken-- {
			if found = find(songs, words[:taken]); len(found) > 0 {
				return found, taken
			}
		}
	}
	return nil, shortest
}

func typedName(words []string) string { return strings.Trim(strings.Join(words, " "), `"`) }

// named keeps the songs with a name that folds as the words do.
func named(songs []*Entry, words []string) []*Entry {
	key := "\n" + suggest.Fold(typedName(words)) + "\n"
	return slices.DeleteFunc(slices.Clone(songs), func(e *Entry) bool { return !strings.Contains(e.keys, key) })
}

// spelt keeps the songs with a name that is spelt as the words are, by the surest kind of name that any has.
func spelt(songs []*Entry, words []string) (found []*Entry) {
	name, candidates := typedName(words), named(songs, words)
	if i := slices.IndexFunc(candidates, func(e *Entry) bool { return e.Name == name }); i >= 0 {
		return candidates[i : i+1]
	}
	surest := -1
	for _, e := range candidates {
		kind := slices.IndexFunc(e.names(), func(own string) bool { return suggest.SameSpelling(own, name) })
		if kind >= 0 && (surest < 0 || kind < surest) {
			found, surest = nil, kind
		}
		if kind >= 0 && kind == surest {
			found = append(found, e)
		}
	}
	return found
}
