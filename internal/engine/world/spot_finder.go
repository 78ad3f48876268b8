package world

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

const (
	playerHeight   = 1.8
	maxFloatHeight = 16 // how far above a build something may float
	searchRadius   = 12 // how far sideways a derived spot may move to find a floor
	searchHeight   = 4  // and how far up or down
)

// occupant is what a spot is for, which decides what it needs.
type occupant int

const (
	player     occupant = iota // needs room, and a floor somewhere below
	character                  // needs room, but never falls
	decoration                 // needs only not to be buried
)

// SpotError is a spot that cannot be used in a build.
type SpotError struct {
	Name    string // as in LobbySpots or HallSpots, in lower case with hyphens
	Index   int    // within a list, from 0
	Problem string // a clause that begins with the position
}

func (e *SpotError) Error() string { return e.Name + ": " + e.Problem }

// PositionFault lets package config, which cannot import this one, report the problem on the position's own line.
func (e *SpotError) PositionFault() (key, problem string) { return e.Name, e.Problem }

// spotFinder checks the spots that an admin gave, and finds room for the rest.
type spotFinder struct {
	ground
	taken    map[Pos]bool
	faults   []error
	unplaced []Shortage
}

func newSpotFinder(w *World) *spotFinder {
	return &spotFinder{ground: groundOf(w), taken: map[Pos]bool{}}
}

func (f *spotFinder) err() error { return errors.Join(f.faults...) }

func (f *spotFinder) checkOne(name string, who occupant, spot *Spot) {
	if spot != nil {
		f.check(name, who, []Spot{*spot}, 1)
	}
}

func (f *spotFinder) check(name string, who occupant, spots []Spot, most int) {
	for i, spot := range spots {
		problem := f.problem(who, spot)
		if i == most {
			problem = fmt.Sprintf("is one too many; give at most %d", most)
		}
		if problem != "" {
			problem = fmt.Sprintf("%g %g %g %s", spot.X, spot.Y, spot.Z, problem)
			f.faults = append(f.faults, &SpotError{name, i, problem})
		}
		f.taken[blockAt(spot)] = true
	}
}

func (f *spotFinder) problem(who occupant, spot Spot) string {
	tall, within := playerHeight, f.Contains(spot.X, spot.Y, spot.Z)
	if who == decoration {
		top := float64(f.origin.Y + f.size.Y)
		tall, within = 0, spot.Y < top+maxFloatHeight && f.Contains(spot.X, min(spot.Y, top), spot.Z)
	}
	if !within {
		low, high := f.Bounds()
		return fmt.Sprintf("is outside the build, which spans x %d to %d, y %d to %d and z %d to %d",
			low.X, high.X+1, low.Y, high.Y+1, low.Z, high.Z+1)
	}
	if yaw := float64(spot.Yaw); math.IsNaN(yaw) || math.IsInf(yaw, 0) {
		return "has a yaw that is not a number of degrees"
	}
	if block, found := f.obstacle(spot, tall); found {
		return fmt.Sprintf("is inside a block (%s); move it up or aside", block)
	}
	if who == player && f.overVoid(spot) {
		return "has no floor under it; move it over one"
	}
	return ""
}

// middle finds a floor near the middle of the build, favouring low ones over roofs.
func (f *spotFinder) middle(yaw float32) (Spot, error) {
	low, high := f.Bounds()
	spot, found := f.nearest(Spot{0.5, floorY + 1, 0.5, yaw}, low, high, nil)
	if !found {
		return spot, errors.New("the build has no floor with room to stand on; check that the selection included one")
	}
	return spot, nil
}

// A penalty is what makes a standing place worse than another as near. It is added to the square of the distance, in
// blocks, so 16 is worth going 4 blocks to avoid.
type penalty func(Spot) float64

// nearest finds the free standing place in a box that is closest to a target, penalties included.
func (f *spotFinder) nearest(target Spot, low, high Pos, penalties []penalty) (best Spot, found bool) {
	const climbCost = 9 // a step up or down counts as three sideways
	targetBlock, least := blockAt(target), math.Inf(1)
	for y := low.Y; y <= high.Y; y++ {
		for z := low.Z; z <= high.Z; z++ {
			for x := low.X; x <= high.X; x++ {
				dx, dz, rise := x-targetBlock.X, z-targetBlock.Z, float64(y+1)-target.Y
				cost := float64(dx*dx+dz*dz) + climbCost*rise*rise
				if cost >= least {
					continue
				}
				feet, ok := f.standingOn(x, y, z)
				spot := Spot{float64(x) + 0.5, feet, float64(z) + 0.5, target.Yaw}
				if !ok || f.taken[blockAt(spot)] {
					continue
				}
				for i := 0; i < len(penalties) && cost < least; i++ {
					cost += penalties[i](spot)
				}
				if cost < least {
					best, least, found = spot, cost, true
				}
			}
		}
	}
	return best, found
}

// around finds the free standing place nearest to a target, within the search radius.
func (f *spotFinder) around(target Spot, penalties ...penalty) (Spot, bool) {
	low, high := searchBox(target)
	return f.nearest(target, low, high, penalties)
}

func searchBox(middle Spot) (low, high Pos) {
	at := blockAt(middle)
	return Pos{at.X - searchRadius, at.Y - searchHeight, at.Z - searchRadius},
		Pos{at.X + searchRadius, at.Y + searchHeight, at.Z + searchRadius}
}

// take takes the standing place nearest to a target: around it, or else around the anchor.
func (f *spotFinder) take(target, anchor Spot, penalties ...penalty) (Spot, bool) {
	spot, found := f.around(target, penalties...)
	if !found {
		low, high := searchBox(anchor)
		spot, found = f.nearest(target, low, high, penalties)
	}
	if found {
		f.taken[blockAt(spot)] = true
	}
	return spot, found
}

// place is take for one of the wanted spots of a name. Without room, it notes the shortage and returns the anchor.
func (f *spotFinder) place(name string, wanted int, target, anchor Spot, penalties ...penalty) Spot {
	if spot, found := f.take(target, anchor, penalties...); found {
		return spot
	}
	at := slices.IndexFunc(f.unplaced, func(s Shortage) bool { return s.Name == name })
	if at < 0 {
		at, f.unplaced = len(f.unplaced), append(f.unplaced, Shortage{Name: name, Wanted: wanted})
	}
	f.unplaced[at].Missing++
	return anchor
}

// complete copies the given spots, and places each of the rest near its target.
func (f *spotFinder) complete(name string, spots, given []Spot, anchor Spot, target func(i int) Spot, p ...penalty) {
	for i := copy(spots, given); i < len(spots); i++ {
		spots[i] = f.place(name, len(spots), target(i), anchor, p...)
	}
}
