package world

import "math"

// The plaza's enclosing wall stands at ±plazaEdge to the east, west and south.
// The hall's front closes it to the north.
const (
	plazaEdge   = 26
	plazaFrontZ = -21
	fountainZ   = 10
)

// BuiltinLobby builds the built-in lobby: a fairground plaza before a grand hall.
func BuiltinLobby() *Lobby {
	d := newDraft(Pos{-28, floorY, -32}, Pos{28, floorY + 31, 28})
	p := d.pen()
	plaza := &Lobby{Spawn: p.at(0, 0, 2).facing(north).spot(0, 1, 0)}

	paving(p)
	enclosure(p)
	hallFront(p.at(0, 0, plazaFrontZ))
	plaza.Play = playRoom(p.at(0, 0, plazaFrontZ-3).facing(north))
	plaza.Leaderboard = leaderboardWall(p.at(-18, 0, plazaFrontZ+1))
	plaza.Exit = exitGate(p.at(18, 0, plazaFrontZ+1))
	plaza.Host = hostDais(p.at(0, 0, -4))
	plaza.GamesHost = pitch(p.at(-4, 0, -6), "light_blue", "note_block", "target").Facing(plaza.Spawn)
	plaza.Keeper = pitch(p.sides()[1].at(-4, 0, -6), "lime", "hay_block", "melon").Facing(plaza.Spawn)
	plaza.Booths = booths(p)
	fountain(p.at(0, 0, fountainZ))
	for _, side := range p.sides() {
		cherryTree(side.at(13, 0, 14))
		cherryTree(side.at(15, 0, 0))
		lampPost(side.at(7, 0, -1))
		lampPost(side.at(7, 0, 16))
		flowerBed(side, 3, -14, 11, -12)
		flowerBed(side, 3, -3, 5, -2)
		bench(side.at(9, 0, fountainZ).facing(west))
	}
	balloon(p.at(-18, 14, -27), "red", "yellow")
	balloon(p.at(18, 16, -27), "blue", "white")
	balloon(p.at(12, 18, 22), "magenta", "orange")

	plaza.World = d.finish()
	return plaza
}

// paving lays the floor: a red carpet to the hall, a rosette round the
// fountain, and a walk in front of the booths.
func paving(p pen) {
	p.paint(-28, 0, -32, 28, 0, 28, func(x, _, z int) string {
		fromFountain := math.Hypot(float64(x), float64(z-fountainZ))
		fromWall := plazaEdge - max(abs(x), z)
		switch {
		case z <= 3 && abs(x) <= 1:
			return "red_wool"
		case z <= 3 && abs(x) == 2:
			return "yellow_terracotta"
		case fromFountain < 6.5:
			return cycle(sector(x, z-fountainZ, 16), "prismarine_bricks", "smooth_quartz")
		case fromFountain < 7.5:
			return "cut_copper"
		case fromWall == 7 && z > -16:
			return "cut_copper"
		case fromWall < 7 || z <= -16:
			return cycle(scatter(x, 0, z), "stone_bricks", "stone_bricks", "polished_andesite")
		case (x+z)%6 == 0 && (x-z)%6 == 0:
			return "cut_copper"
		case (x+z)%6 == 0 || (x-z)%6 == 0:
			return "smooth_quartz"
		}
		return "smooth_sandstone"
	})
}

// sector says which of count equal wedges round the origin holds a point. The
// wedges are symmetrical about both axes.
func sector(x, y, count int) int {
	return int(math.Round(math.Atan2(float64(abs(x)), float64(y)) / (2 * math.Pi) * float64(count)))
}

// enclosure walls the plaza in, with barriers above and a tower at each corner.
func enclosure(p pen) {
	for _, turns := range []int{south, west, east} {
		wall := p.facing(turns).at(0, 0, plazaEdge)
		wall.fill(-plazaEdge, 1, 0, plazaEdge, 1, 0, "stone_bricks")
		wall.fill(-plazaEdge, 2, 0, plazaEdge, 5, 0, "smooth_sandstone")
		wall.paint(-plazaEdge, 6, 0, plazaEdge, 7, 1, func(x, y, z int) string {
			return cycle(scatter(x, y, z), "azalea_leaves", "flowering_azalea_leaves")
		})
		wall.fill(-plazaEdge, 8, 0, plazaEdge, 10, 0, "barrier")
	}
	for _, side := range p.sides() {
		tower(side.at(plazaEdge-1, 0, plazaFrontZ), "red")
		tower(side.at(plazaEdge-1, 0, plazaEdge-1), "blue")
	}
}

func tower(p pen, colour string) {
	p.paint(-2, 1, -2, 2, 13, 2, func(x, y, z int) string {
		switch {
		case y == 1:
			return "stone_bricks"
		case abs(x) == 2 && abs(z) == 2:
			return "quartz_pillar"
		case (x == 0 || z == 0) && (y == 10 || y == 11):
			return "ochre_froglight"
		case y == 8:
			return "quartz_bricks"
		}
		return "smooth_sandstone"
	})
	for level, reach := range []int{3, 2, 2, 1, 1, 0} {
		p.fill(-reach, 14+level, -reach, reach, 14+level, reach, cycle(level, colour, "white")+"_concrete")
	}
	p.fill(0, 20, 0, 0, 22, 0, "birch_fence")
	p.fill(-2, 22, 0, -1, 22, 0, "yellow_wool")
}

// playRoom builds the closed room for private boards: a little theatre, dark where the board hangs.
func playRoom(p pen) Spot {
	const boardY = 3
	p.paint(-8, 0, -2, 8, 9, 8, func(x, y, z int) string {
		switch {
		case y == 0 && (abs(x) == 7 || z == 7):
			return cycle(x+z, "ochre_froglight", "gold_block")
		case y == 0:
			return cycle(x+z, "black_concrete", "blue_concrete")
		case y == 9 && scatter(x, y, z)%9 == 0:
			return "sea_lantern"
		case y == 9 || z == 8:
			return cycle(sector(x, y-boardY, 16), "blue_concrete", "purple_concrete")
		case y == boardY:
			return "gold_block"
		}
		return cycle(x+z, "red_wool", "red_concrete")
	})
	p.fill(-7, 1, -1, 7, 8, 7, Air)
	for _, side := range p.sides() {
		side.paint(7, 1, 7, 7, 8, 7, func(_, y, _ int) string { return cycle(y, "ochre_froglight", "gold_block") })
	}
	return p.spot(0, 1, 0)
}
