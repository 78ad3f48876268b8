package medals

// Mark is what one medal asks of a run.
type Mark struct {
	Percent int
	// MS, if set, is the most that the game's tie-break may be: a time, a mean error or a mean answer.
	MS int
	// Points, if set, are the fewest; for a song, in each 30 s.
	Points int
}

// Marks are a game's, from bronze up.
type Marks [4]Mark

// timed is for a game in which good players all score 100%.
func timed(bronze, silver, gold, diamond int) Marks {
	return Marks{{Percent: bronze}, {Percent: 100, MS: silver}, {Percent: 100, MS: gold}, {Percent: 100, MS: diamond}}
}

// scored is for a game in which it takes gold to score 100%.
func scored(bronze, silver, gold, diamond int) Marks {
	return Marks{{Percent: bronze}, {Percent: silver}, {Percent: 100, MS: gold}, {Percent: 100, MS: diamond}}
}

// boardMarks come from the play of simulated people, as docs/dev/simulations.md says. No time may be under its game's
// shortest, since such a win is refused.
func boardMarks() map[string]Marks {
	return map[string]Marks{
		// The points are about those of an easy, a medium, a hard and an expert chart.
		"rhythm":   {{60, 0, 2500}, {80, 0, 7500}, {92, 0, 13_000}, {99, 0, 20_000}},
		"timing":   timed(75, 40, 22, 12),
		"wave":     timed(100, 36, 22, 11),
		"balance":  scored(83, 92, 23, 12),
		"sequence": timed(70, 24_500, 23_400, 22_200),
		"beat":     scored(86, 94, 27, 14),
		"whack":    scored(60, 95, 395, 275),
		"simon":    timed(60, 53_000, 50_200, 47_900),
		"fishing":  timed(100, 38, 24, 15),
		"recipe":   {{100, 7000, 0}, {100, 3500, 0}, {100, 2800, 0}, {100, 1850, 0}},
		"spot":     timed(90, 12_400, 9500, 7500),
		"harvest":  timed(60, 580, 410, 275),
		"maze":     timed(60, 12_400, 8400, 5300),
		"steady":   {{Percent: 85}, {Percent: 93}, {Percent: 96}, {Percent: 98}},
		"sigil":    timed(60, 8400, 7800, 7250),
		"price":    timed(100, 34, 21, 10),
		"patience": timed(70, 120, 83, 52),
		// Circling blindly can win by luck, but with too few hearts left for these points.
		"merge":    {{100, 0, 2250}, {100, 97_000, 2250}, {100, 64_000, 2250}, {100, 42_000, 2250}},
		"stack":    timed(50, 44, 26, 16),
		"math":     timed(60, 2250, 1550, 1030),
		"sudoku":   timed(100, 69_000, 44_000, 33_000),
		"sort":     timed(100, 37_500, 24_000, 14_500),
		"reaction": timed(100, 370, 300, 230),
		"memory":   timed(100, 21_500, 14_400, 11_000),
		"word":     timed(100, 30_000, 21_500, 15_200),
	}
}

// arenaMarks are for the arenas in which a player must turn or walk. The others have their boards'.
func arenaMarks() map[string]Marks {
	return map[string]Marks{
		"whack":   scored(40, 90, 470, 330),
		"simon":   timed(60, 65_000, 59_000, 54_700),
		"recipe":  {{100, 7000, 0}, {100, 4600, 0}, {100, 3600, 0}, {100, 2400, 0}},
		"spot":    timed(90, 20_400, 15_000, 11_000),
		"harvest": timed(45, 860, 570, 360),
		"maze":    timed(60, 42_000, 28_500, 18_100),
		"sigil":   timed(60, 10_100, 9200, 8200),
	}
}
