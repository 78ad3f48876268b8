package sweep

import (
	"testing"
	"time"
)

func TestAnImpossibleTimestampIsIgnored(t *testing.T) {
	now := time.Now()
	emptied := now.Add(-30 * time.Millisecond)
	for name, test := range map[string]struct{ stampAge, wantAge time.Duration }{
		"just now":               {0, 0},
		"since the last look":    {7 * time.Millisecond, 7 * time.Millisecond},
		"at the last look":       {30 * time.Millisecond, 30 * time.Millisecond},
		"before the last look":   {31 * time.Millisecond, 0},
		"the clock went forward": {time.Hour, 0},
		"the clock went back":    {-time.Hour, 0},
		"no stamp":               {time.Duration(now.UnixNano()), 0},
	} {
		if age := now.Sub(arrivalTime(now.Add(-test.stampAge).UnixNano(), emptied, now)); age != test.wantAge {
			t.Errorf("%s: the age is %v, want %v", name, age, test.wantAge)
		}
	}
}
