package timing

import (
	"testing"
	"time"

	"github.com/contesthall/contesthall/minigames/all"
)

func TestCalibratingLateGainsNothingWhereSpeedCounts(t *testing.T) {
	const ms = time.Millisecond
	for id, want := range map[string][2]time.Duration{
		"rhythm": {250, 70}, "whack": {150, 70}, "harvest": {150, 70}, "patience": {150, 70}, "math": {150, 70},
		"spot": {150, 70}, "reaction": {80, 80},
	} {
		for i, offset := range []time.Duration{MaxOffset, -30 * ms} {
			lag := Lag{Median: 100 * ms, Least: 80 * ms, Offset: offset}
			if got := lag.Delay(all.Games().Find(id)); got != want[i]*ms {
				t.Errorf("%s with an offset of %v: got %v, want %v", id, offset, got, want[i]*ms)
			}
		}
	}
}
