package world

import "slices"

// LobbySpots are the spots that an admin gave for their own lobby, as in Lobby.
// Those that are nil, or missing from the end of a list, are derived.
type LobbySpots struct {
	Spawn, Host, GamesHost, FriendsHost, Keeper, Leaderboard, Exit, Play *Spot
	Booths                                                               []Spot
}

// HallSpots are the spots that an admin gave for their own hall, as in
// Hall. Those that are nil, or missing from the end of a list, are derived.
type HallSpots struct {
	Spawn, Stage, Screen       *Spot
	Contestants, Seats, Podium []Spot
}

// NewLobby makes a lobby of a schematic's world, for games as in BuiltinLobby.
// Given booths go to the first games. Without a Play spot, the
// lobby's World is a copy with a dark room added underneath. The error joins a
// *SpotError for every given spot that cannot be used.
func NewLobby(w *World, games []Row, given LobbySpots) (*Lobby, error) {
	f := newSpotFinder(w)
	f.checkOne("spawn", player, given.Spawn)
	f.checkOne("host", character, given.Host)
	f.checkOne("games-host", character, given.GamesHost)
	f.checkOne("friends-host", character, given.FriendsHost)
	f.checkOne("keeper", character, given.Keeper)
	f.checkOne("leaderboard", decoration, given.Leaderboard)
	f.checkOne("exit", character, given.Exit)
	f.checkOne("play", player, given.Play)
	f.check("booths", decoration, given.Booths, len(games))
	if err := f.err(); err != nil {
		return nil, err
	}
	const toHost = 5
	spawn, err := f.anchor("spawn", given.Spawn, given.Host, toHost, 180)
	if err != nil {
		return nil, err
	}
	if given.Spawn == nil && given.Host == nil && f.clearAhead(spawn, toHost) < toHost {
		spawn = f.relocate(spawn, f.asSpawn)
	}
	var characters []Spot
	around := func(name string, given *Spot, ahead, right float64, penalties ...penalty) Spot {
		if given == nil {
			penalties = append(penalties, f.crowded(1), hiding(spawn, &characters))
			spot := f.place(name, 1, spawn.Moved(ahead, right, 0), spawn, penalties...).Facing(spawn)
			given = &spot
		}
		characters = append(characters, *given)
		return *given
	}
	seen := f.unseenFrom(spawn)
	lobby := &Lobby{
		World: w, Spawn: spawn,
		Host:        around("host", given.Host, toHost, 0, seen),
		GamesHost:   around("games-host", given.GamesHost, toHost, -4, seen),
		Keeper:      around("keeper", given.Keeper, toHost, 4, seen),
		Leaderboard: around("leaderboard", given.Leaderboard, 10, -7),
		Exit:        around("exit", given.Exit, 10, 7),
	}
	characters = characters[:3]
	lobby.Booths = f.booths(games, given.Booths, spawn,
		hiding(spawn, &characters), touching(spawn), touching(characters...))
	// Last, so that it moves nothing in a lobby that was built before it came.
	if lobby.FriendsHost = given.FriendsHost; lobby.FriendsHost == nil {
		inTheWay := []penalty{seen, f.crowded(1), hiding(spawn, &characters)}
		if spot, found := f.take(spawn.Moved(toHost, -7, 0), spawn, inTheWay...); found {
			lobby.FriendsHost = new(spot.Facing(spawn))
		}
	}
	lobby.Unplaced = f.unplaced
	if given.Play != nil {
		lobby.Play = *given.Play
	} else {
		lobby.World, lobby.Play = withPlayRoom(w)
	}
	return lobby, nil
}

// booths returns each game's booth: the given ones for the first games, and derived ones for the rest.
// The list ends at the first that has no room.
func (f *spotFinder) booths(games []Row, given []Spot, spawn Spot, inTheWay ...penalty) []Spot {
	const pedestal = 1 // a derived booth floats where a pedestal's top would be
	slots := assignSlots(games)
	booths := make([]Spot, max(len(slots), len(given)))
	copy(booths, given)
	fitting := len(booths)
	// The extra booths go last, so that they never move one in a row.
	for _, extra := range []bool{false, true} {
		penalties := slices.Clone(inTheWay)
		if extra {
			penalties = append(penalties, f.crowded(2))
		}
		for game := len(given); game < min(len(slots), fitting); game++ {
			if slots[game] >= rowSlots != extra {
				continue
			}
			spot, found := f.take(boothTarget(spawn, slots[game]), spawn, penalties...)
			if booths[game] = spot.Moved(0, 0, pedestal); !found {
				fitting = game
			}
		}
	}
	if fitting < len(booths) {
		f.unplaced = append(f.unplaced, Shortage{"booths", len(booths) - fitting, len(booths)})
	}
	return booths[:fitting]
}

// boothTarget lays the three rows out to the right of, behind and to the left of the spawn.
// The extra booths are in three short rows inside those, and a fourth beyond the characters.
func boothTarget(spawn Spot, slot int) Spot {
	const spacing = 3
	row := func(turn float32, distance float64, i, count int) Spot {
		spawn.Yaw += turn
		middle := spawn.Moved(distance, 0, 0)
		return middle.Facing(spawn).Moved(0, spacing*float64(count/2-i), 0)
	}
	switch {
	case slot < stageBooths:
		return row(90, 13, slot, stageBooths)
	case slot < stageBooths+catalogBooths:
		return row(180, 15, slot-stageBooths, catalogBooths)
	case slot < rowSlots:
		return row(-90, 13, slot-stageBooths-catalogBooths, arcadeBooths)
	}
	shortRows := [...]struct {
		turn     float32
		distance float64
	}{{90, 8}, {-90, 8}, {180, 9}, {0, 13}}
	extra, perRow := slot-rowSlots, extraSlots/len(shortRows)
	short := shortRows[extra/perRow]
	return row(short.turn, short.distance, extra%perRow, perRow)
}

// withPlayRoom copies a world, and adds the room for private boards beneath its middle.
func withPlayRoom(w *World) (*World, Spot) {
	const reach, depth = 8, 10 // of the room
	low, high := w.Bounds()
	b := newBuilder(Pos{min(low.X, -reach), low.Y - depth, min(low.Z, -reach)},
		Pos{max(high.X, reach), high.Y, max(high.Z, reach)})
	for _, block := range w.palette {
		b.index(block)
	}
	for y := low.Y; y <= high.Y; y++ {
		for z := low.Z; z <= high.Z; z++ {
			from, _ := w.offset(low.X, y, z)
			to, _ := b.world.offset(low.X, y, z)
			copy(b.world.blocks[to:], w.blocks[from:from+w.size.X])
		}
	}
	play := playRoom(b.cursor().at(0, -depth, 0))
	room := box{Pos{1 - reach, floorY - depth, -1}, Pos{2*reach - 1, depth - 1, reach + 1}}
	b.world.playable = []box{w.playable[0], room}
	return b.world, play
}

// NewHall makes a hall of a schematic's world. The error joins a *SpotError
// for every given spot that cannot be used.
func NewHall(w *World, given HallSpots) (*Hall, error) {
	f := newSpotFinder(w)
	f.checkOne("spawn", player, given.Spawn)
	f.checkOne("stage", player, given.Stage)
	f.checkOne("screen", decoration, given.Screen)
	f.check("contestants", player, given.Contestants, Contestants)
	f.check("seats", character, given.Seats, Seats)
	f.check("podium", player, given.Podium, PodiumSteps)
	if err := f.err(); err != nil {
		return nil, err
	}
	const toSpectators = 8 // blocks from the spotlight to the spectators
	stage, err := f.anchor("stage", given.Stage, given.Spawn, toSpectators, 0)
	if err != nil {
		return nil, err
	}
	// Any given spot may have been chosen to go with the stage in the middle.
	if given.Stage == nil && given.Spawn == nil && given.Screen == nil &&
		len(slices.Concat(given.Contestants, given.Seats, given.Podium)) == 0 {
		if _, fit := f.lineUp(stage); fit < Contestants || f.clearAhead(stage, toSpectators) < toSpectators-3 {
			stage = f.relocate(stage, f.asStage)
		}
	}
	towardsStage := func(ahead, right float64) Spot {
		spot := stage.Moved(ahead, right, 0)
		spot.Yaw = stage.Moved(1, 0, 0).Facing(stage).Yaw
		return spot
	}
	hall, seen := &Hall{World: w, Stage: stage}, f.unseenFrom(stage)
	if given.Spawn != nil {
		hall.Spawn = *given.Spawn
	} else {
		hall.Spawn = f.place("spawn", 1, towardsStage(toSpectators, 0), stage, seen)
		if hall.Spawn != stage && sideways(stage, hall.Spawn) > 1 {
			hall.Spawn = hall.Spawn.Facing(stage)
		}
	}
	hall.Abreast = f.contestants(&hall.Contestants, given.Contestants, stage, hall.Spawn)
	f.complete("podium", hall.Podium[:], given.Podium, stage, func(i int) Spot {
		return stage.Moved(-1, [PodiumSteps]float64{0, 3, -3}[i], 0)
	}, seen)
	f.complete("seats", hall.Seats[:], given.Seats, stage, func(i int) Spot {
		right := i - Seats/2 - 1
		if i >= Seats/2 {
			right += 3 // leave the middle to spectators
		}
		return towardsStage(float64(toSpectators-2+2*(i%2)), float64(right))
	}, inAisle(hall.Spawn))
	hall.ScreenWidth, hall.Unplaced = 8, f.unplaced
	if given.Screen != nil {
		hall.Screen = *given.Screen
	} else {
		hall.Screen = f.screenOver(stage)
	}
	return hall, nil
}

// anchor returns the spot that the others are derived from. If it was not given, it faces
// its counterpart from a distance. If neither was given, it is in the middle of the build.
func (f *spotFinder) anchor(name string, given, counterpart *Spot, distance float64, yaw float32) (Spot, error) {
	if given != nil {
		return *given, nil
	}
	middle, err := f.middle(yaw)
	if err != nil || counterpart == nil {
		f.taken[blockAt(middle)] = true
		return middle, err
	}
	spot := f.place(name, 1, counterpart.Moved(distance, 0, 0), middle, f.unseenFrom(*counterpart))
	return spot.Facing(*counterpart), nil
}

// screenOver goes up and back from the spotlight, stopping short of a ceiling or wall.
func (f *spotFinder) screenOver(stage Spot) Spot {
	isClear := func(spot Spot, tall float64) bool {
		_, blocked := f.obstacle(spot, tall)
		return !blocked && f.problem(decoration, spot) == ""
	}
	screen := stage.Moved(0, 0, 1)
	for rise := 0; rise < 5 && isClear(screen.Moved(0, 0, 1), 3); rise++ {
		screen = screen.Moved(0, 0, 1)
	}
	for back := 0; back < 4 && isClear(screen.Moved(-1, 0, 0), 3); back++ {
		screen = screen.Moved(-1, 0, 0)
	}
	return screen
}
