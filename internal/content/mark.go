package content

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/input/wholefile"
	"github.com/contesthall/contesthall/internal/input/yamledit"
	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// Mark is a position that an admin has chosen by standing on it.
type Mark struct {
	// Hall is an id, or empty for the lobby.
	Hall string
	// Key is one of [PositionKeys].
	Key string
	// Number is a place in a list of positions, from 1. With 0 it is the next that is not set.
	Number int
	At     config.Position
}

func (m Mark) path() []string {
	if m.Hall == "" {
		return []string{"lobby", "positions", m.Key}
	}
	return []string{"halls", m.Hall, "positions", m.Key}
}

// String names the mark's key as the config's faults do.
func (m Mark) String() string {
	if m.Number == 0 {
		return strings.Join(m.path(), ".")
	}
	return fmt.Sprintf("%s[%d]", strings.Join(m.path(), "."), m.Number)
}

// FormatPosition writes a position as the config takes it.
func FormatPosition(at config.Position) string {
	number := yamlread.FormatNumber
	return "[" + strings.Join([]string{number(at.X), number(at.Y), number(at.Z), number(at.Yaw)}, ", ") + "]"
}

// positionField is a key under positions, bound to either one position or a list.
type positionField struct {
	key  string
	one  **config.Position
	list *[]config.Position
}

func lobbyFields(p *config.LobbyPositions) []positionField {
	return []positionField{
		{"spawn", &p.Spawn, nil}, {"play", &p.Play, nil}, {"host", &p.Host, nil}, {"games-host", &p.GamesHost, nil},
		{"keeper", &p.Keeper, nil}, {"leaderboard", &p.Leaderboard, nil}, {"exit", &p.Exit, nil},
		{"friends-host", &p.FriendsHost, nil}, {"booths", nil, &p.Booths},
	}
}

func hallFields(p *config.HallPositions) []positionField {
	return []positionField{
		{"spawn", &p.Spawn, nil}, {"stage", &p.Stage, nil}, {"screen", &p.Screen, nil},
		{"contestants", nil, &p.Contestants}, {"seats", nil, &p.Seats}, {"podium", nil, &p.Podium},
	}
}

// PositionKeys lists the keys under a hall's positions, or the lobby's.
func PositionKeys(ofHall bool) (keys []string) {
	fields := lobbyFields(new(config.LobbyPositions))
	if ofHall {
		fields = hallFields(new(config.HallPositions))
	}
	for _, field := range fields {
		keys = append(keys, field.key)
	}
	return keys
}

// applyTo changes a config that nobody else has, and fills in the mark's Number. It returns the list that it changed.
func (m *Mark) applyTo(c *config.Config) (list []config.Position, err error) {
	schematic, fields := c.Lobby.Schematic, lobbyFields(&c.Lobby.Positions)
	if m.Hall != "" {
		hall := c.Hall(m.Hall)
		if hall == nil {
			return nil, fmt.Errorf("the config no longer has the hall %s", m.Hall)
		}
		schematic, fields = hall.Schematic, hallFields(&hall.Positions)
	}
	switch field := fields[slices.IndexFunc(fields, func(f positionField) bool { return f.key == m.Key })]; {
	case schematic == "":
		return nil, errors.New("a built-in build has fixed positions; give this place a schematic first")
	case field.one != nil && m.Number > 1:
		return nil, fmt.Errorf("there is only one %s; leave the number out", m.Key)
	case field.one != nil:
		m.Number, *field.one = 0, &m.At
		return nil, nil
	case m.Number > len(*field.list)+1:
		return nil, fmt.Errorf("a list has no gaps; mark %s %d first", m.Key, len(*field.list)+1)
	case m.Number == 0 || m.Number > len(*field.list):
		*field.list = append(*field.list, m.At)
		m.Number = len(*field.list)
		return *field.list, nil
	default:
		(*field.list)[m.Number-1] = m.At
		return *field.list, nil
	}
}

// Mark writes a position into the config file, and returns the mark with its Number filled in. It writes only a file
// that loads, and that differs from the old one in nothing else. After an error the file is as it was.
func (l *Loader) Mark(m Mark) (Mark, error) {
	data, err := yamlread.ReadFile(l.path)
	if err != nil {
		return m, fmt.Errorf("cannot read %s (%w); `contesthall init` writes one", l.path, err)
	}
	options := l.options(l.newSnapshot())
	unbuilt := options // A position that no longer fits its build can be mended by marking it.
	unbuilt.CheckLobby, unbuilt.CheckHall = nil, nil
	wanted, _, err := config.Parse(l.path, data, unbuilt)
	if err != nil {
		return m, err
	}
	list, err := m.applyTo(wanted)
	if err != nil {
		return m, err
	}
	err = errors.New("it cannot be written without changing something else, such as what an anchor shares; " +
		"set " + m.String() + " by hand")
	for _, edited := range m.edits(data, list) {
		got, _, fault := config.Parse(l.path, edited, options)
		if fault != nil {
			err = fault
		} else if sameConfig(got, wanted) {
			return m, l.replaceFile(data, edited)
		}
	}
	return m, err
}

// edits are the ways to write a mark, the smallest first: a list's one item, or else the whole value.
func (m Mark) edits(data []byte, list []config.Position) (files [][]byte) {
	try := func(path []string, value string) {
		if edited, err := yamledit.Set(data, path, value); err == nil {
			files = append(files, edited)
		}
	}
	if list == nil {
		try(m.path(), FormatPosition(m.At))
		return files
	}
	try(append(m.path(), strconv.Itoa(m.Number)), FormatPosition(m.At))
	var items []string
	for _, at := range list {
		items = append(items, FormatPosition(at))
	}
	try(m.path(), "["+strings.Join(items, ", ")+"]")
	return files
}

func sameConfig(a, b *config.Config) bool {
	first, errA := a.MarshalJSON()
	second, errB := b.MarshalJSON()
	return errA == nil && errB == nil && bytes.Equal(first, second)
}

func (l *Loader) replaceFile(was, edited []byte) error {
	if now, err := yamlread.ReadFile(l.path); err != nil || !bytes.Equal(now, was) {
		return fmt.Errorf("%s was saved meanwhile; try again", l.path)
	}
	return wholefile.Write(l.path, edited)
}
