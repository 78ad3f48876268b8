package beatmap

import "math"

// Rating says how hard a chart is, from 1 to 20. It grows with the notes a second, both on average and in the busiest
// five seconds, with how many come in bursts and how fast, with how often the pace changes, and with the share that
// are held.
func (c Chart) Rating() int {
	const windowMS, burstMS = 5000, 350
	var playingMS, peak, hurryMS, holds, changes, first, lastGap int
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
			hurryMS += max(burstMS-gap, 0)
			if i > 1 && 4*max(gap, lastGap) > 5*min(gap, lastGap) {
				changes++
			}
			lastGap = gap
		}
	}
	mean := 1000 * float64(len(c.Notes)) / float64(max(playingMS, windowMS))
	dense := 1.8*mean + 0.9*1000*float64(peak)/windowMS
	awkward := float64(hurryMS)/37.5 + float64(4*holds) + 2*min(mean, 2)*float64(changes)
	return min(max(int(math.Round(dense+awkward/float64(max(len(c.Notes), 1))-1.6)), 1), 20)
}
