package minigames

// InputKind is what the player did. The numbers are stored in replays.
type InputKind uint8

// The kinds of input. A hold is a Press and then a Release.
const (
	Press InputKind = iota
	Release
	Lane
	Point
	Typed
	// LaneRelease is a lane's key going up. A click on a lane has none.
	LaneRelease
	// LagChange comes from the server, when the player's round trip has changed since GO.
	LagChange
)

// MaxLagChange bounds [Input.Lag], either way.
const MaxLagChange Millis = 400

// MaxTyped is the most bytes of text that an input may hold.
const MaxTyped = 64

// Input is one action at a rules time.
type Input struct {
	At   Millis
	Kind InputKind
	// Lane indexes [Controls.Lanes].
	Lane int
	// X and Y are a Point on the board.
	X, Y int
	// Text is what was Typed.
	Text string
	// Lag is how much later than at GO the player's inputs now arrive, or earlier if negative.
	Lag Millis
}

// Button is a key that can stand for a lane or a direction.
type Button uint8

// The keys that a seated player can press.
const (
	ButtonW Button = iota
	ButtonA
	ButtonS
	ButtonD
	ButtonSpace
)

// Controls says which inputs a game takes.
type Controls struct {
	// Press takes space or either mouse button.
	Press bool
	// Hold takes space going down, as a Press, and up, as a Release.
	Hold bool
	// Lanes are keys, reported by their index here.
	Lanes []Button
	// LaneAreas, if set, has an area for each lane; a click with the crosshair in it presses that lane.
	LaneAreas []Box
	// LaneReleases takes the lanes' keys going up too.
	LaneReleases bool
	// LagChanges takes changes in the player's round trip. Without it, the round trip at GO counts throughout.
	LagChanges bool
	// Point takes clicks anywhere on the board, which is then drawn smaller to stay in view.
	Point bool
	// Typed takes chat lines.
	Typed bool
}

// accepts reports whether in fits the controls, and clears the fields that its kind does not use.
func (c Controls) accepts(in Input) (Input, bool) {
	bare := Input{At: in.At, Kind: in.Kind}
	switch in.Kind {
	case Press:
		return bare, c.Press || c.Hold
	case Release:
		return bare, c.Hold
	case Lane, LaneRelease:
		bare.Lane = in.Lane
		return bare, in.Lane >= 0 && in.Lane < len(c.Lanes) && (in.Kind == Lane || c.LaneReleases)
	case LagChange:
		bare.Lag = in.Lag
		return bare, c.LagChanges && in.Lag >= -MaxLagChange && in.Lag <= MaxLagChange
	case Point:
		bare.X, bare.Y = in.X, in.Y
		return bare, c.Point && in.X >= 0 && in.X < Width && in.Y >= 0 && in.Y < Height
	case Typed:
		bare.Text = in.Text
		return bare, c.Typed && len(in.Text) <= MaxTyped
	}
	return bare, false
}
