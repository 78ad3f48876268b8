package config

import (
	"errors"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// Lobby is the lobby section.
type Lobby struct {
	Music  string // a song, or empty for silence
	Volume float64
	// Schematic is a .schem file, or empty for the built-in lobby.
	Schematic string
	Positions LobbyPositions
}

// A Position is a point in a schematic, and the way that someone there faces.
type Position struct {
	X, Y, Z float64
	Yaw     float64 // degrees; 0, as when it is left out, faces south
}

// LobbyPositions are the places that the admin gave; the others are nil.
type LobbyPositions struct {
	Spawn, Play, Host, GamesHost, FriendsHost, Keeper, Leaderboard, Exit *Position
	Booths                                                               []Position
}

// HallPositions are the places that the admin gave; the others are nil.
type HallPositions struct {
	Spawn, Stage, Screen       *Position
	Contestants, Seats, Podium []Position
}

// How many of each position a hall has.
const (
	contestantSpots = 8
	seatSpots       = 20
	podiumSpots     = 3
)

// A positionError is an error from CheckLobby or CheckHall that is about one key under positions.
type positionError interface {
	error
	PositionFault() (key, problem string)
}

func defaultLobby() Lobby { return Lobby{Music: "lobby", Volume: defaultVolume} }

func (l *loader) lobby(lobby *Lobby) value {
	p := &lobby.Positions
	return section(
		declare("music", l.song(&lobby.Music, true), "Loops in the lobby."),
		declare("volume", decimal(&lobby.Volume, 0, 1), "0 is silent."),
		declare("schematic", l.file(&lobby.Schematic), "Your own build, as a .schem."),
		declare("positions", section(
			declare("spawn", optionalPosition(&p.Spawn), "Where players arrive."),
			declare("play", optionalPosition(&p.Play), "Where a player sits, unseen, at a board in free play."),
			declare("host", optionalPosition(&p.Host), "Starts a contest."),
			declare("games-host", optionalPosition(&p.GamesHost), "Offers free play."),
			declare("friends-host", optionalPosition(&p.FriendsHost), "Offers parties, duels and cups."),
			declare("keeper", optionalPosition(&p.Keeper), "Offers the partner, shop and medals."),
			declare("leaderboard", optionalPosition(&p.Leaderboard), "Its bottom centre."),
			declare("exit", optionalPosition(&p.Exit), "The way back to the proxy."),
			declare("booths", l.positions(&p.Booths, len(l.Games)), "One for each game."),
		), "Places in the schematic. Those left out are worked out from the rest."),
	).then(func(n *yamlread.Node) { checkBuild(n, lobby.Schematic, l.CheckLobby, *lobby) })
}

func (l *loader) hallPositions(p *HallPositions) value {
	return section(
		declare("spawn", optionalPosition(&p.Spawn), "Where spectators arrive."),
		declare("stage", optionalPosition(&p.Stage), "The spotlight, facing the audience."),
		declare("contestants", l.positions(&p.Contestants, contestantSpots), "Where each contestant stands."),
		declare("seats", l.positions(&p.Seats, seatSpots), "The audience, left to right from the stage."),
		declare("podium", l.positions(&p.Podium, podiumSpots), "Its steps, winner first."),
		declare("screen", optionalPosition(&p.Screen), "The centre of the spectators' board."),
	)
}

// checkBuild has the caller check a place's schematic, and puts what it finds on the line of that key or of a position.
func checkBuild[T any](n *yamlread.Node, schematic string, check func(T) ([]string, error), place T) {
	positions := n.Get("positions")
	if schematic == "" && positions.IsSection() && slices.ContainsFunc(positions.Entries(), isGiven) {
		positions.Warnf("positions have no effect without a schematic")
	}
	if schematic == "" || check == nil {
		return
	}
	warnings, err := check(place)
	for _, warning := range warnings {
		n.Get("schematic").Warnf("%s", warning)
	}
	faults := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		faults = joined.Unwrap()
	}
	for _, fault := range faults {
		at := n.Get("schematic")
		if spot, ok := errors.AsType[positionError](fault); ok {
			key, problem := spot.PositionFault()
			if given := n.Get("positions").Get(key); given != nil {
				at, fault = given, errors.New(problem)
			}
		}
		if fault != nil {
			at.Errorf("%v", fault)
		}
	}
}

func isGiven(n *yamlread.Node) bool { return len(n.Items()) > 0 }

func (l *loader) positions(field *[]Position, most int) value {
	return list(l, field, most, func(n *yamlread.Node) []*yamlread.Node {
		items := n.Items()
		if len(items) > 0 && !items[0].IsList() && !items[0].IsSection() {
			word, _ := items[0].Word()
			if _, isNumber := yamlread.ParseNumber(word); isNumber { // [x, y, z] is one position
				return []*yamlread.Node{n}
			}
		}
		return items
	}, func(p *Position) value {
		return single(p, positionForm, positionSchema(), readPosition).shownAs(func() any { return showPosition(p) })
	})
}

const positionForm = "x y z [yaw]"

func optionalPosition(field **Position) value {
	return single(field, positionForm, positionSchema(), func(n *yamlread.Node) (*Position, bool) {
		p, ok := readPosition(n)
		return &p, ok
	}).shownAs(func() any { return showPosition(*field) })
}

func positionSchema() object {
	return typed("array", "string", "null").with("items", typed("number")).with("minItems", 3).with("maxItems", 4)
}

func showPosition(p *Position) []float64 {
	if p == nil {
		return nil
	}
	return []float64{p.X, p.Y, p.Z, p.Yaw}
}

func readPosition(n *yamlread.Node) (Position, bool) {
	parts := n.Items()
	if len(parts) == 1 {
		word, ok := parts[0].Word()
		if !ok {
			return Position{}, false
		}
		parts = nil
		for _, number := range splitNumbers(word) {
			parts = append(parts, n.WithText(number))
		}
	}
	if len(parts) != 3 && len(parts) != 4 {
		if !n.IsEmpty() {
			n.Errorf("a position is three or four numbers, %s, such as 8.5 64 -3.5 90; this has %d",
				positionForm, len(parts))
		}
		return Position{}, false
	}
	const farthest, fullTurn = 30_000_000, 360
	var numbers [4]float64
	for i, part := range parts {
		limit := [...]float64{farthest, farthest, farthest, fullTurn}[i]
		word, _ := part.Word()
		number, ok := yamlread.ParseNumber(word)
		if !ok || number < -limit || number > limit {
			n.Errorf("%s is not allowed in a position; use a number from %.0f to %.0f",
				yamlread.Quote(word), -limit, limit)
			return Position{}, false
		}
		numbers[i] = number
	}
	return Position{numbers[0], numbers[1], numbers[2], numbers[3]}, true
}

// splitNumbers splits at spaces, so that a comma can be a decimal point, or else at commas.
func splitNumbers(word string) []string {
	numbers := strings.Fields(strings.NewReplacer(", ", " ", ";", " ", "/", " ").Replace(word))
	if len(numbers) == 1 {
		return strings.Split(word, ",")
	}
	return numbers
}
