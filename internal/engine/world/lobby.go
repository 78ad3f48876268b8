package world

import "math"

// The lobby's enclosing wall stands at ±lobbyEdge to the east, west and south.
// The hall's front closes it to the north.
const (
	lobbyEdge   = 26
	lobbyFrontZ = -21
	fountainZ   = 10
)

// BuiltinLobby builds the built-in lobby: a fairground square in front of a grand hall.
// It has a booth for each of the first MaxBooths games, which are given by the row that they belong in.
func BuiltinLobby(games []Row) *Lobby {
	b := newBuilder(Pos{-28, floorY, -32}, Pos{28, floorY + 31, 28})
	c := b.cursor()
	lobby := &Lobby{Spawn: c.at(0, 0, 2).facing(north).spot(0, 1, 0)}

	paving(c)
	outerWalls(c)
	hallFront(c.at(0, 0, lobbyFrontZ))
	lobby.Play = playRoom(c.at(0, 0, lobbyFrontZ-3).facing(north))
	lobby.Leaderboard = leaderboardWall(c.at(-18, 0, lobbyFrontZ+1))
	lobby.Exit = exitGate(c.at(18, 0, lobbyFrontZ+1))
	platform := func(x int, colour string) Spot { return characterPlatform(c.at(x, 0, -9), colour).Facing(lobby.Spawn) }
	// From left to right they are in the order of the hotbar.
	lobby.Host, lobby.GamesHost = platform(-6, "orange"), platform(-2, "lime")
	lobby.FriendsHost, lobby.Keeper = new(platform(2, "magenta")), platform(6, "light_blue")
	lobby.Booths = booths(c, games)
	fountain(c.at(0, 0, fountainZ))
	for _, side := range c.sides() {
		cherryTree(side.at(13, 0, 14))
		cherryTree(side.at(15, 0, 0))
		lampPost(side.at(7, 0, -1))
		lampPost(side.at(7, 0, 16))
		flowerBed(side, 3, -14, 11, -12)
		flowerBed(side, 3, -3, 5, -2)
		bench(side.at(9, 0, fountainZ).facing(west))
	}
	balloon(c.at(-18, 14, -27), "red", "yellow")
	balloon(c.at(18, 16, -27), "blue", "white")
	balloon(c.at(12, 18, 22), "magenta", "orange")

	lobby.World = b.finish()
	return lobby
}

// paving lays the floor: a red carpet to the hall, a rosette round the
// fountain, and a walk in front of the booths.
func paving(c cursor) {
	c.paint(-28, 0, -32, 28, 0, 28, func(x, _, z int) string {
		fromFountain := math.Hypot(float64(x), float64(z-fountainZ))
		fromWall := lobbyEdge - max(abs(x), z)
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
			return cycle(noise(x, 0, z), "stone_bricks", "stone_bricks", "polished_andesite")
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

// outerWalls walls the lobby in, with barriers above and a tower at each corner.
func outerWalls(c cursor) {
	for _, turns := range []int{south, west, east} {
		wall := c.facing(turns).at(0, 0, lobbyEdge)
		wall.fill(-lobbyEdge, 1, 0, lobbyEdge, 1, 0, "stone_bricks")
		wall.fill(-lobbyEdge, 2, 0, lobbyEdge, 5, 0, "smooth_sandstone")
		wall.paint(-lobbyEdge, 6, 0, lobbyEdge, 7, 1, func(x, y, z int) string {
			return cycle(noise(x, y, z), "azalea_leaves", "flowering_azalea_leaves")
		})
		wall.fill(-lobbyEdge, 8, 0, lobbyEdge, 10, 0, "barrier")
	}
	for _, side := range c.sides() {
		tower(side.at(lobbyEdge-1, 0, lobbyFrontZ), "red")
		tower(side.at(lobbyEdge-1, 0, lobbyEdge-1), "blue")
	}
}

func tower(c cursor, colour string) {
	c.paint(-2, 1, -2, 2, 13, 2, func(x, y, z int) string {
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
		c.fill(-reach, 14+level, -reach, reach, 14+level, reach, cycle(level, colour, "white")+"_concrete")
	}
	c.fill(0, 20, 0, 0, 22, 0, "birch_fence")
	c.fill(-2, 22, 0, -1, 22, 0, "yellow_wool")
}

// playRoom builds the closed room for private boards: a small one, dark where the board hangs.
func playRoom(c cursor) Spot {
	const boardY = 3
	c.paint(-8, 0, -2, 8, 9, 8, func(x, y, z int) string {
		switch {
		case y == 0 && (abs(x) == 7 || z == 7):
			return cycle(x+z, "ochre_froglight", "gold_block")
		case y == 0:
			return cycle(x+z, "black_concrete", "blue_concrete")
		case y == 9 && noise(x, y, z)%9 == 0:
			return "sea_lantern"
		case y == 9 || z == 8:
			return cycle(sector(x, y-boardY, 16), "blue_concrete", "purple_concrete")
		case y == boardY:
			return "gold_block"
		}
		return cycle(x+z, "red_wool", "red_concrete")
	})
	c.fill(-7, 1, -1, 7, 8, 7, Air)
	for _, side := range c.sides() {
		side.paint(7, 1, 7, 7, 8, 7, func(_, y, _ int) string { return cycle(y, "ochre_froglight", "gold_block") })
	}
	return c.spot(0, 1, 0)
}
