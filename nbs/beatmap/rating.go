package beatmap

import "math"

// Rating says how hard a chart is, from 1 to 10. It grows with the notes a second, both on average and in the busiest
// five seconds, and with the share of notes that come in bursts or are held.
func (c Chart) Rating() int {
	const windowMS = 5000
	var playingMS, peak, bursts, holds, first int
	for i, n := range c.Notes {
		for n.MS-c.Notes[first].MS >= windowMS {
			first++
		}
		peak = max(peak, i-first+1)
		if n.HoldMS > 0 {
			holds++
		}
		if i > 0 {
			gap := n.MS - c.Notes[i-1].MS
			playingMS += min(gap, longestRestMS)
			if gap < sameFingerMS {
				bursts++
			}
		}
	}
	mean := 1000 * float64(len(c.Notes)) / float64(max(playingMS, windowMS))
	awkward := float64(2*bursts+holds) / float64(max(len(c.Notes), 1))
	return min(max(int(math.Round(1.1*mean+0.45*1000*float64(peak)/windowMS+awkward-0.3)), 1), 10)
}
