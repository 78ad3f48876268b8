package world

// LobbySpots are the spots that an admin gave for their own lobby, as in Lobby.
// Those that are nil, or missing from the end of a list, are derived.
type LobbySpots struct {
	Spawn, Host, GamesHost, Keeper, Leaderboard, Exit, Play *Spot
	Booths                                                  []Spot
}

// HallSpots are the spots that an admin gave for their own hall, as in
// Hall. Those that are nil, or missing from the end of a list, are derived.
type HallSpots struct {
	Spawn, Stage, Screen       *Spot
	Contestants, Seats, Podium []Spot
}

// NewLobby makes a lobby of a schematic's world. Without a Play spot, the
// plaza's World is a copy with a dark room added underneath. The error joins a
// *SpotError for every given spot that cannot be used.
func NewLobby(w *World, given LobbySpots) (*Lobby, error) {
	s := newSurvey(w)
	s.checkOne("spawn", player, given.Spawn)
	s.checkOne("host", character, given.Host)
	s.checkOne("games-host", character, given.GamesHost)
	s.checkOne("keeper", character, given.Keeper)
	s.checkOne("leaderboard", ornament, given.Leaderboard)
	s.checkOne("exit", character, given.Exit)
	s.checkOne("play", player, given.Play)
	s.check("booths", ornament, given.Booths, Booths)
	if err := s.err(); err != nil {
		return nil, err
	}
	spawn, err := s.anchor(given.Spawn, given.Host, 5, 180)
	if err != nil {
		return nil, err
	}
	around := func(given *Spot, ahead, right float64) Spot {
		if given != nil {
			return *given
		}
		return s.settle(spawn.Moved(ahead, right, 0), spawn).Facing(spawn)
	}
	plaza := &Lobby{
		World: w, Spawn: spawn,
		Host: around(given.Host, 5, 0), GamesHost: around(given.GamesHost, 5, -4), Keeper: around(given.Keeper, 5, 4),
		Leaderboard: around(given.Leaderboard, 10, -7), Exit: around(given.Exit, 10, 7),
	}
	s.complete(plaza.Booths[:], given.Booths, spawn, func(i int) Spot { return boothWish(spawn, i) })
	for i := len(given.Booths); i < Booths; i++ {
		plaza.Booths[i] = plaza.Booths[i].Moved(0, 0, 1) // where a pedestal's top would be
	}
	if given.Play != nil {
		plaza.Play = *given.Play
	} else {
		plaza.World, plaza.Play = withPlayRoom(w)
	}
	return plaza, nil
}

// boothWish lays the three rows out to the right of, behind and to the left of the spawn.
func boothWish(spawn Spot, i int) Spot {
	const spacing = 3
	row := func(turn float32, distance float64, i, count int) Spot {
		spawn.Yaw += turn
		middle := spawn.Moved(distance, 0, 0)
		return middle.Facing(spawn).Moved(0, spacing*float64(count/2-i), 0)
	}
	switch {
	case i < stageBooths:
		return row(90, 13, i, stageBooths)
	case i < stageBooths+catalogBooths:
		return row(180, 15, i-stageBooths, catalogBooths)
	}
	return row(-90, 13, i-stageBooths-catalogBooths, arcadeBooths)
}

// withPlayRoom copies a world, and adds the room for private boards beneath its middle.
func withPlayRoom(w *World) (*World, Spot) {
	const reach, depth = 8, 10 // of the room
	low, high := w.Bounds()
	d := newDraft(Pos{min(low.X, -reach), low.Y - depth, min(low.Z, -reach)}, Pos{max(high.X, reach), high.Y, max(high.Z, reach)})
	for _, block := range w.palette {
		d.index(block)
	}
	for y := low.Y; y <= high.Y; y++ {
		for z := low.Z; z <= high.Z; z++ {
			from, _ := w.offset(low.X, y, z)
			to, _ := d.world.offset(low.X, y, z)
			copy(d.world.blocks[to:], w.blocks[from:from+w.size.X])
		}
	}
	play := playRoom(d.pen().at(0, -depth, 0))
	d.world.playable = []box{w.playable[0], {Pos{1 - reach, floorY - depth, -1}, Pos{2*reach - 1, depth - 1, reach + 1}}}
	return d.world, play
}

// NewHall makes a hall of a schematic's world. The error joins a *SpotError
// for every given spot that cannot be used.
func NewHall(w *World, given HallSpots) (*Hall, error) {
	s := newSurvey(w)
	s.checkOne("spawn", player, given.Spawn)
	s.checkOne("stage", player, given.Stage)
	s.checkOne("screen", ornament, given.Screen)
	s.check("contestants", player, given.Contestants, Contestants)
	s.check("seats", character, given.Seats, Seats)
	s.check("podium", player, given.Podium, PodiumSteps)
	if err := s.err(); err != nil {
		return nil, err
	}
	const stalls = 8 // blocks from the spotlight to the spectators
	stage, err := s.anchor(given.Stage, given.Spawn, stalls, 0)
	if err != nil {
		return nil, err
	}
	towardsStage := func(ahead, right float64) Spot {
		spot := stage.Moved(ahead, right, 0)
		spot.Yaw = stage.Moved(1, 0, 0).Facing(stage).Yaw
		return spot
	}
	theatre := &Hall{World: w, Stage: stage, Spawn: s.choose(given.Spawn, towardsStage(stalls, 0), stage)}
	s.complete(theatre.Contestants[:], given.Contestants, stage, func(i int) Spot {
		return stage.Moved(-3, float64((2+3*(i/2))*(1-2*(i%2))), 0)
	})
	s.complete(theatre.Podium[:], given.Podium, stage, func(i int) Spot {
		return stage.Moved(-1, [PodiumSteps]float64{0, 3, -3}[i], 0)
	})
	s.complete(theatre.Seats[:], given.Seats, stage, func(i int) Spot {
		right := i - Seats/2 - 1
		if i >= Seats/2 {
			right += 3 // leave the middle to spectators
		}
		return towardsStage(float64(stalls-2+2*(i%2)), float64(right))
	})
	theatre.ScreenWidth = 8
	if given.Screen != nil {
		theatre.Screen = *given.Screen
	} else {
		theatre.Screen = s.screenOver(stage)
	}
	return theatre, nil
}

// anchor returns the spot that the others are derived from. If it was not given,
// it faces its counterpart from a distance, or lacking that too, is in the middle.
func (s *survey) anchor(given, counterpart *Spot, distance float64, yaw float32) (Spot, error) {
	if given != nil {
		return *given, nil
	}
	middle, err := s.middle(yaw)
	if err != nil || counterpart == nil {
		s.taken[blockAt(middle)] = true
		return middle, err
	}
	return s.settle(counterpart.Moved(distance, 0, 0), middle).Facing(*counterpart), nil
}

// screenOver goes up and back from the spotlight, stopping short of a ceiling or wall.
func (s *survey) screenOver(stage Spot) Spot {
	isClear := func(spot Spot, tall float64) bool {
		_, blocked := s.obstacle(spot, tall)
		return !blocked && s.problem(ornament, spot) == ""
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
