package world

import (
	"errors"
	"fmt"
	"math"
)

const (
	playerHeight = 1.8
	skyReach     = 16 // how far above a build something may float
	searchReach  = 12 // how far sideways a derived spot may move to find a floor
	searchRise   = 4  // and how far up or down
)

// occupant is what a spot is for, which decides what it needs.
type occupant int

const (
	player    occupant = iota // needs room, and a floor somewhere below
	character                 // needs room, but never falls
	ornament                  // needs only not to be buried
)

// SpotError is a spot that cannot be used in a build.
type SpotError struct {
	Name    string // as in LobbySpots or HallSpots, in lower case with hyphens
	Index   int    // within a list, from 0
	Problem string // a clause that begins with the position
}

func (e *SpotError) Error() string { return e.Name + ": " + e.Problem }

// survey checks the spots that an admin gave, and finds room for the rest.
type survey struct {
	ground
	taken  map[Pos]bool
	faults []error
}

func newSurvey(w *World) *survey { return &survey{ground: groundOf(w), taken: map[Pos]bool{}} }

func (s *survey) err() error { return errors.Join(s.faults...) }

func (s *survey) checkOne(name string, who occupant, spot *Spot) {
	if spot != nil {
		s.check(name, who, []Spot{*spot}, 1)
	}
}

func (s *survey) check(name string, who occupant, spots []Spot, most int) {
	for i, spot := range spots {
		problem := s.problem(who, spot)
		if i == most {
			problem = fmt.Sprintf("is one too many; give at most %d", most)
		}
		if problem != "" {
			s.faults = append(s.faults, &SpotError{name, i, fmt.Sprintf("%g %g %g %s", spot.X, spot.Y, spot.Z, problem)})
		}
		s.taken[blockAt(spot)] = true
	}
}

func (s *survey) problem(who occupant, spot Spot) string {
	tall, within := playerHeight, s.Contains(spot.X, spot.Y, spot.Z)
	if who == ornament {
		top := float64(s.origin.Y + s.size.Y)
		tall, within = 0, spot.Y < top+skyReach && s.Contains(spot.X, min(spot.Y, top), spot.Z)
	}
	if !within {
		low, high := s.Bounds()
		return fmt.Sprintf("is outside the build, which spans x %d to %d, y %d to %d and z %d to %d",
			low.X, high.X+1, low.Y, high.Y+1, low.Z, high.Z+1)
	}
	if yaw := float64(spot.Yaw); math.IsNaN(yaw) || math.IsInf(yaw, 0) {
		return "has a yaw that is not a number of degrees"
	}
	if block, found := s.obstacle(spot, tall); found {
		return fmt.Sprintf("is inside a block (%s); move it up or aside", block)
	}
	if who == player && s.overVoid(spot) {
		return "has no floor under it; move it over one"
	}
	return ""
}

// middle finds a floor near the middle of the build, favouring low ones over roofs.
func (s *survey) middle(yaw float32) (Spot, error) {
	low, high := s.Bounds()
	spot, found := s.nearest(Spot{0.5, floorY + 1, 0.5, yaw}, low, high)
	if !found {
		return spot, errors.New("the build has no floor with room to stand on; check that the selection included one")
	}
	return spot, nil
}

// nearest finds the free standing place in a box that is closest to a wish.
func (s *survey) nearest(wish Spot, low, high Pos) (best Spot, found bool) {
	const climbCost = 9 // a step up or down counts as three sideways
	wished, least := blockAt(wish), math.Inf(1)
	for y := low.Y; y <= high.Y; y++ {
		for z := low.Z; z <= high.Z; z++ {
			for x := low.X; x <= high.X; x++ {
				rise := float64(y+1) - wish.Y
				cost := float64((x-wished.X)*(x-wished.X)+(z-wished.Z)*(z-wished.Z)) + climbCost*rise*rise
				if cost >= least {
					continue
				}
				feet, ok := s.standingOn(x, y, z)
				spot := Spot{float64(x) + 0.5, feet, float64(z) + 0.5, wish.Yaw}
				if ok && !s.taken[blockAt(spot)] {
					best, least, found = spot, cost, true
				}
			}
		}
	}
	return best, found
}

// settle claims the standing place nearest to a wish. In a build too small to
// have one, it shares the anchor's.
func (s *survey) settle(wish, anchor Spot) Spot {
	at := blockAt(wish)
	spot, found := s.nearest(wish,
		Pos{at.X - searchReach, at.Y - searchRise, at.Z - searchReach}, Pos{at.X + searchReach, at.Y + searchRise, at.Z + searchReach})
	if !found {
		return anchor
	}
	s.taken[blockAt(spot)] = true
	return spot
}

// choose returns the given spot, or else settles the wish.
func (s *survey) choose(given *Spot, wish, anchor Spot) Spot {
	if given != nil {
		return *given
	}
	return s.settle(wish, anchor)
}

// complete copies the given spots, and settles a wish for each that is left.
func (s *survey) complete(spots, given []Spot, anchor Spot, wish func(i int) Spot) {
	for i := copy(spots, given); i < len(spots); i++ {
		spots[i] = s.settle(wish(i), anchor)
	}
}
