package board

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/stage"
)

// A client draws text with a depth bias of slope 1, and items with none. If the bias spans a
// layer, an icon sinks into the tile behind it.
func TestLayersOutlastTheClientsDepthBias(t *testing.T) {
	const windowHeight, fieldOfView = 480, 70 // the launcher's window and the game's default
	pixel := 2 * math.Tan(radians(fieldOfView)/2) / windowHeight
	for _, aimed := range []bool{false, true} {
		place := InFrontOf(protocol.Vec3{}, 0, aimed)
		corner := math.Hypot(place.layer(0).point(0, 0))
		// With the crosshair on a corner, the bias there is a pixel's width times the sine of the turn.
		bias := pixel * corner
		for layer := range minigames.TopLayer + 1 {
			behind, front := place.layer(layer), place.layer(layer+1)
			if room := front.depth - behind.depth - flat*front.gap/2; room < 1.5*bias {
				t.Errorf("aimed %v: an icon on layer %d clears the one behind by %.1f mm, against a bias of %.1f mm",
					aimed, layer+1, room*1000, bias*1000)
			}
		}
	}
}

func TestLayersLineUpFromTheSeat(t *testing.T) {
	place := InFrontOf(protocol.Vec3{}, 0, true)
	for layer := range minigames.TopLayer + 2 {
		on := place.layer(layer)
		right, up := on.point(700.5, 80.5)
		ahead := place.distance - on.depth
		yaw, pitch := math.Atan2(right, ahead), -math.Atan2(up, math.Hypot(right, ahead))
		x, y, _ := place.aimPoint(float32(yaw*180/math.Pi), float32(pitch*180/math.Pi), false)
		if x != 700 || y != 80 {
			t.Errorf("a look at 700, 80 on layer %d lands on %d, %d", layer, x, y)
		}
	}
}

func TestASneakingPlayerAimsFromLowerEyes(t *testing.T) {
	c := NewController(InFrontOf(protocol.Vec3{}, 0, true), minigames.Controls{Point: true})
	now := time.Now()
	// A level look is 0.35 blocks, or 111 board units, below the middle while sneak is held.
	for _, step := range []struct {
		keys protocol.Keys
		y    int
	}{{0, 300}, {protocol.KeySneak, 411}, {0, 300}} {
		now = now.Add(time.Second)
		c.Handle(protocol.Event{Kind: protocol.KindKeys, Keys: step.keys, At: now})
		got := c.Handle(protocol.Event{Kind: protocol.KindUseItem, At: now})
		if len(got) != 1 || got[0].X != 400 || got[0].Y != step.y {
			t.Errorf("with keys %b a click gives %+v, want 400, %d", step.keys, got, step.y)
		}
	}
}

// With -v it prints the figures of docs/dev/simulations.md.
func TestRhythmsLanesFillMuchOfTheView(t *testing.T) {
	place, height := LargeInFrontOf(protocol.Vec3{}, 0), 2*math.Tan(radians(70)/2)
	for lanes, least := range map[string]float64{"1": 0.15, "3": 0.23, "5": 0.23} {
		setup := minigames.Setup{Chart: []minigames.Note{{At: 9000}}, Settings: minigames.Settings{"lane-count": lanes}}
		run, err := stage.Games().Find("rhythm").NewRun(setup)
		if err != nil {
			t.Fatal(err)
		}
		share, unit := 0.0, place.unit/place.distance
		for _, lane := range run.Controls().LaneAreas {
			share += lane.W * unit * lane.H * unit / (height * height * 16 / 9)
		}
		if t.Logf("%s lanes: %.1f%%", lanes, 100*share); share < least {
			t.Errorf("%s lanes cover %.3f of the view", lanes, share)
		}
	}
}

func TestALanesKeyIsReleasedButAClickIsNot(t *testing.T) {
	controls := minigames.Controls{
		Lanes: []minigames.Button{minigames.ButtonA}, LaneAreas: []minigames.Box{minigames.Field()}, LaneReleases: true,
	}
	c := NewController(LargeInFrontOf(protocol.Vec3{}, 0), controls)
	var got []minigames.InputKind
	for _, event := range []protocol.Event{
		{Kind: protocol.KindKeys, Keys: protocol.KeyA}, {Kind: protocol.KindKeys},
		{Kind: protocol.KindUseItem, At: time.Now()}, {Kind: protocol.KindKeys},
	} {
		for _, action := range c.Handle(event) {
			got = append(got, action.Kind)
		}
	}
	if want := []minigames.InputKind{minigames.Lane, minigames.LaneRelease, minigames.Lane}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
