package config

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/contesthall/contesthall/internal/input/yamlread"
	"github.com/contesthall/contesthall/minigames"
)

// Options are what the caller knows and the files do not. Only Games is required; a nil check is skipped.
type Options struct {
	// Games are the games that a file may name.
	Games minigames.List
	// Getenv looks up the CONTESTHALL_ variables; pass os.Getenv.
	Getenv func(name string) string
	// CheckSong is asked about each song that the file names.
	CheckSong func(name string) error
	// CheckLobby and CheckHall are asked about each place that has a schematic, with its positions.
	CheckLobby func(Lobby) (warnings []string, err error)
	CheckHall  func(Hall) (warnings []string, err error)
	// CheckItem and CheckEntity are asked about the Minecraft names in moves.yml.
	CheckItem, CheckEntity func(name string) error
	// Messages is the built-in English text by key. The files in messages/ are checked against it and the roster.
	Messages map[string]string
	// Locales are the built-in languages.
	Locales []string
	// Permissions are the server's own. The roles are checked against them.
	Permissions []string
}

// Load reads the file at path and those beside it. If anything is wrong, the config is nil and err is [Faults].
// Warnings come with either outcome.
func Load(path string, options Options) (config *Config, warnings Faults, err error) {
	data, err := yamlread.ReadFile(path)
	if err != nil {
		return nil, nil, Faults{{File: path, Message: err.Error()}}
	}
	return Parse(path, data, options)
}

// Parse is Load for a file that is already in memory, as if it lay at path.
func Parse(path string, data []byte, options Options) (config *Config, warnings Faults, err error) {
	if options.Getenv == nil {
		options.Getenv = func(string) string { return "" }
	}
	l := &loader{
		Options: options, config: defaults(filepath.Dir(path), options.Games), path: path, songs: map[string]error{},
		scheduleNodes: map[string]*yamlread.Node{},
	}
	file := yamlread.Parse(path, data, &l.report)
	file.Nest()
	l.findMessages()
	l.root().read(file)
	l.readEnvironment()
	l.finishServer(file.Get("server"))
	l.finishStorage()
	l.finishRewards(file.Get("rewards"))
	l.finishWords(file.Get("games").Get("word-list"))
	if len(l.config.Halls) == 0 {
		l.halls(&l.config.Halls).read(yamlread.Parse(path, []byte("main:"), &l.report))
	}
	if len(l.config.Cups) == 0 {
		l.config.Cups = []Cup{l.defaultCup("quick")}
	}
	l.finishViews()
	l.finishSchedules()
	l.finishRoles()
	errorsBefore := l.report.Errors()
	l.readRoster()
	l.readMessages(l.report.Errors() > errorsBefore)
	l.warnOfCategoriesWithoutMoves(file.Get("halls"))
	l.warnOfUnreadFiles()

	warnings, faults := l.sortedFaults()
	if len(faults) > 0 {
		return nil, warnings, faults
	}
	return l.config, warnings, nil
}

func defaults(dir string, games minigames.List) *Config {
	return &Config{
		Server: defaultServer(), Chat: defaultChat(), Games: defaultGames(games), Lobby: defaultLobby(),
		Progress: defaultProgress(), Daily: defaultDaily(),
		Storage: defaultStorage(), Seasons: defaultSeasons(), Shop: defaultShop(), Dir: dir, games: games,
	}
}

// A loader reads one config.
type loader struct {
	Options
	config *Config
	path   string
	report yamlread.Report
	songs  map[string]error // what CheckSong said
	// roleNodes has each role's entry, and askedNodes each permission that a hall or a game asks for.
	roleNodes, askedNodes []*yamlread.Node
	// scheduleNodes has each schedule's entry by its id, unless it is at fault.
	scheduleNodes map[string]*yamlread.Node
	// messageFiles has the files of messages/ by locale.
	messageFiles map[string]*yamlread.Node
}

// fail reports an error that has no line.
func (l *loader) fail(file, key, message string) {
	l.report.Add(yamlread.Fault{File: file, Key: key, Message: message})
}

// beside gives the path of a file next to the config, under whatever spelling it was saved.
func (l *loader) beside(name string) string {
	path, others := yamlread.Find(l.config.Dir, name)
	for _, other := range others {
		l.ignore(other, filepath.Base(path)+" is read in its place; keep one of the two")
	}
	return path
}

// ignore warns of a file that an admin may expect to be read.
func (l *loader) ignore(path, why string) {
	l.report.Add(yamlread.Fault{File: path, Warning: true, Message: "this file is not read; " + why})
}

// warnOfUnreadFiles names files that an admin may edit and that are never read.
func (l *loader) warnOfUnreadFiles() {
	if name := filepath.Base(l.path); name == "halls.yml" {
		l.beside(name)
	}
	misplaced := l.beside("messages.yml")
	if _, err := os.Stat(misplaced); err == nil {
		l.ignore(misplaced, "move it to messages/en.yml, or to the file of another locale")
	}
}

// readOptional reads a file that need not exist.
func (l *loader) readOptional(path string) ([]byte, bool) {
	data, err := yamlread.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		l.fail(path, "", err.Error())
	}
	return data, err == nil
}

// ifValid adds a check that runs only when the value was read without errors, so that one mistake is one fault.
func (l *loader) ifValid(v value, check func(*yamlread.Node)) value {
	read := v.read
	v.read = func(n *yamlread.Node) {
		before := l.report.Errors()
		if read(n); l.report.Errors() == before {
			check(n)
		}
	}
	return v
}

func (l *loader) sortedFaults() (warnings, faults Faults) {
	fileOrder := func(f yamlread.Fault) string {
		if f.File == l.path {
			return ""
		}
		return f.File
	}
	slices.SortStableFunc(l.report.Faults, func(a, b yamlread.Fault) int {
		return cmp.Or(cmp.Compare(fileOrder(a), fileOrder(b)), cmp.Compare(a.Line, b.Line))
	})
	for _, f := range l.report.Faults {
		fault := Fault{File: f.File, Line: f.Line, Key: f.Key, Message: f.Message}
		if f.Warning {
			warnings = append(warnings, fault)
		} else {
			faults = append(faults, fault)
		}
	}
	return warnings, faults
}
