package content

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"

	"github.com/contesthall/contesthall"
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/nbs/beatmap"
)

// Loader reads one config file, as often as it is asked. It is not safe for concurrent use.
type Loader struct {
	// Permissions, if set, are the server's own. The config's roles are checked against them.
	Permissions []string

	path     string
	optional bool
	games    minigames.List
	versions *protocol.Versions
	shipped  lang.Sources
	library  *music.Library
	builds   *builds
	warming  sync.WaitGroup
	texts    ownTexts
	catalog  *lang.Catalog
}

// NewLoader is for the file at path. If that is optional, the built-in example is used until it exists.
// The games must have passed [CheckGames].
func NewLoader(path string, optional bool, games minigames.List, versions *protocol.Versions) (*Loader, error) {
	l := &Loader{
		path: path, optional: optional, games: games, versions: versions,
		library: Songs(path), builds: newBuilds(games),
	}
	l.warming.Go(l.warmCaches)
	var err error
	l.shipped, err = messages.Shipped(games)
	return l, err
}

// warmCaches does on another core what most configs will ask for. Load meets any fault again, and reports it.
func (l *Loader) warmCaches() {
	l.versions.All()[0].HasItem("")
	tunes, _ := fs.ReadDir(music.Builtin(), ".")
	for _, tune := range tunes {
		_, _ = l.library.Track(tune.Name())
	}
	l.builds.lobby()
	for _, game := range l.games {
		if !game.Charted {
			continue
		}
		for difficulty := beatmap.Easy; difficulty <= beatmap.Expert; difficulty++ {
			settings := minigames.Settings{music.DifficultySetting: difficulty.String()}
			_, _, _ = l.library.Prepare(game, minigames.Setup{Settings: settings})
		}
	}
}

// Library is the songs in the music folder. It lasts across reloads, and goroutines may share it.
func (l *Loader) Library() *music.Library { return l.library }

// Shipped is every built-in message, with the English names of the built-in moves and partners.
func Shipped(games minigames.List) (lang.Sources, error) {
	shipped, err := messages.Shipped(games)
	if err != nil {
		return nil, err
	}
	maps.Copy(shipped[lang.English], rosterNames(contest.DefaultRoster()))
	return shipped, nil
}

func rosterNames(roster contest.Roster) map[string]string {
	names := map[string]string{}
	for _, move := range roster.Moves {
		names["move."+move.ID] = move.Name
	}
	for _, partner := range roster.Partners {
		names["partner."+partner.ID] = partner.Name
	}
	return names
}

// Load reads the file and all that it names.
// If anything is wrong the error is [config.Faults], and there is no snapshot.
func (l *Loader) Load() (*Snapshot, config.Faults, error) {
	defer l.warming.Wait()
	s := l.newSnapshot()
	loaded, warnings, err := l.read(l.options(s))
	if err != nil {
		return nil, warnings, err
	}
	s.Config = loaded
	s.Messages = l.catalogFor(loaded)
	if s.Lobby.Lobby == nil {
		s.Lobby = l.builds.lobby()
	}
	if message := s.boothWarning(); message != "" {
		warnings = append(warnings, config.Fault{File: l.path, Key: "lobby", Message: message})
	}
	clear(s.Tracks) // Checking the config has loaded every song that it names, playlists included.
	chartWarnings, err := s.prepareAll(l.library, l.path)
	if err != nil {
		return nil, warnings, err
	}
	return s, append(warnings, chartWarnings...), nil
}

// ownTexts is all that a config adds to the built-in messages.
type ownTexts struct {
	language         string
	roster, messages lang.Sources
}

// catalogFor gives the last catalog again if the texts are the same. It is most of a snapshot, and each old snapshot
// lives for as long as anyone plays on it.
func (l *Loader) catalogFor(loaded *config.Config) *lang.Catalog {
	own := ownTexts{loaded.Server.Language, lang.Sources{lang.English: rosterNames(loaded.Roster)}, loaded.Messages}
	if l.catalog == nil || !reflect.DeepEqual(own, l.texts) {
		l.texts, l.catalog = own, lang.NewCatalog(own.language, l.shipped, own.roster, own.messages)
	}
	return l.catalog
}

// Songs is the library that goes with the config at a path.
func Songs(path string) *music.Library {
	return music.NewLibrary(filepath.Join(filepath.Dir(path), "music"))
}

func (l *Loader) newSnapshot() *Snapshot {
	return &Snapshot{
		Games: l.games, Tracks: map[string]*sound.Track{}, FreeBoards: map[string]Leaderboards{},
		oldBoards: map[string]bool{}, builds: l.builds, ownHalls: map[string]Hall{},
	}
}

func (l *Loader) read(options config.Options) (*config.Config, config.Faults, error) {
	if _, err := os.Stat(l.path); l.optional && os.IsNotExist(err) {
		// Fitting the example to the games costs two more parses, so it is first tried as it is.
		if loaded, warnings, err := config.Parse(l.path, contesthall.ExampleConfig(), options); err == nil {
			return loaded, warnings, nil
		}
		return config.Parse(l.path, Example(l.path, l.games), options)
	}
	l.optional = false // A file that goes missing later is a fault, and does not bring the example back.
	return config.Load(l.path, options)
}

func (l *Loader) options(s *Snapshot) config.Options {
	oldest := l.versions.All()[0]
	exists := func(kind string, has func(string) bool) func(string) error {
		return func(name string) error {
			if !has(name) {
				return fmt.Errorf("there is no %s %q in Minecraft %s", kind, name, oldest.Releases[0])
			}
			return nil
		}
	}
	return config.Options{
		Games: l.games, Getenv: os.Getenv, Permissions: l.Permissions,
		Messages: l.shipped[lang.English], Locales: slices.Sorted(maps.Keys(l.shipped)),
		CheckItem: exists("item", oldest.HasItem), CheckEntity: exists("entity", oldest.HasEntity),
		CheckSong: func(name string) (err error) {
			s.Tracks[name], err = l.library.Track(name)
			return err
		},
		CheckLobby: func(lobby config.Lobby) (warnings []string, err error) {
			s.Lobby, warnings, err = l.builds.ownLobby(lobby, l.versions)
			return warnings, err
		},
		CheckHall: func(hall config.Hall) (warnings []string, err error) {
			s.ownHalls[hall.ID], warnings, err = ownHall(hall, l.versions)
			return warnings, err
		},
	}
}

// prepareAll loads the tunes and makes every chart once, so that a fault in one shows now and not during a contest.
func (s *Snapshot) prepareAll(library *music.Library, file string) (warnings config.Faults, err error) {
	var faults config.Faults
	note := func(to *config.Faults, key string, messages ...string) {
		for _, message := range messages {
			if !slices.ContainsFunc(*to, func(f config.Fault) bool { return f.Message == message }) {
				*to = append(*to, config.Fault{File: file, Key: key, Message: message})
			}
		}
	}
	load := func(key string, names ...string) {
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return name == "" }) {
			if s.Tracks[name], err = library.Track(name); err != nil {
				note(&faults, key, err.Error())
			} else {
				note(&warnings, key, s.Tracks[name].Warnings...)
			}
		}
	}
	prepare := func(key string, game *minigames.Definition, setup minigames.Setup, to *config.Faults) Leaderboards {
		prepared, err := Prepare(library, game, setup)
		if err != nil {
			note(to, key, err.Error())
			return nil
		}
		if prepared.Rhythm != nil {
			note(&warnings, key, prepared.Rhythm.Warnings...)
		}
		boards := prepared.Leaderboards()
		for _, board := range boards {
			if board.Old {
				s.oldBoards[board.Key] = true
			}
		}
		return boards
	}
	load("lobby.music", s.Config.Lobby.Music)
	for _, game := range s.Games {
		s.FreeBoards[game.ID] = prepare("games."+game.ID, game, s.FreeSetup(game), &faults)
	}
	for i := range s.Config.Halls {
		hall := &s.Config.Halls[i]
		tunes := hall.Music
		key := "halls." + hall.ID + ".music"
		load(key, slices.Sorted(maps.Values(tunes.Appeal))...)
		load(key, tunes.Registration, tunes.Introduction, tunes.Judging, tunes.Results)
		for _, game := range s.Games {
			key := "halls." + hall.ID + ".minigames." + game.ID
			if game.Charted || game.Rules > 1 {
				prepare(key, game, s.HallSetup(hall, game, contest.Normal), &faults)
			}
			// The file does not ask for a higher rank's chart, so a fault in one must not stop the server.
			for rank := contest.Super; game.Charted && len(faults) == 0 && rank <= contest.Master; rank++ {
				prepare(key, game, s.HallSetup(hall, game, rank), &warnings)
			}
		}
	}
	if len(faults) > 0 {
		return warnings, faults
	}
	return warnings, nil
}
