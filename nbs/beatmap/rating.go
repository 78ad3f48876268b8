package beatmap

import "math"

// Rating says how hard a chart is, from 1 to 10. It grows with the notes a second, both on average and in the busiest
// five seconds, with how many come in bursts and how fast, and with the share that are held.
func (c Chart) Rating() int {
	const windowMS, burstMS = 5000, 350
	var playingMS, peak, hurryMS, holds, first int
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
		}
	}
	mean := 1000 * float64(len(c.Notes)) / float64(max(playingMS, windowMS))
	awkward := (float64(hurryMS)/75 + float64(2*holds)) / float64(max(len(c.Notes), 1))
	return min(max(int(math.Round(0.9*mean+0.45*1000*float64(peak)/windowMS+awkward-0.3)), 1), 10)
}
