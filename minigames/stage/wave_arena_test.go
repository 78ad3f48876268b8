package stage_test

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/contesthall/contesthall/minigames"
)

func arenaThings(run *minigames.Run, now millis, name string) []minigames.Thing {
	var scene minigames.ArenaScene
	run.PeekArena(now, &scene)
	return slices.DeleteFunc(scene.Things, func(thing minigames.Thing) bool { return thing.Key.Name != name })
}

func TestAJumpAsTheMascotCrossesTheLaneIsPerfect(t *testing.T) {
	for speed, waves := range map[string]int{"0.25": 1, "1": 3, "3": 15} {
		settings := minigames.Settings{"wave-speed": speed, "waves": strconv.Itoa(waves), "reaction-window": "40"}
		run := start(t, "wave", minigames.Setup{Seed: 3, Settings: settings})
		arena := run.Definition().Arena
		for now := millis(0); !run.Over(); now += 10 {
			run.Advance(now)
			mascot := arenaThings(run, now, "mascot")[0]
			if mascot.At.X < float64(arena.Min.X) || mascot.At.X > float64(arena.Max.X) || !mascot.Private {
				t.Fatalf("at speed %s, the mascot is off the plot or is shown to rivals: %+v", speed, mascot)
			}
			if mascot.At.X >= arena.Start.X && mascot.Key.Index == len(run.Events()) {
				wantCrestInLane(t, run, now)
				var scene minigames.ArenaScene
				run.PeekArena(now, &scene)
				scene.Jump.At = now
				run.Input(*scene.Jump)
			}
		}
		wantPoints(t, run, 100*waves, 100*waves)
	}
}

// wantCrestInLane checks that, in each row across the track, the fan in the player's lane is the highest.
func wantCrestInLane(t *testing.T, run *minigames.Run, now millis) {
	t.Helper()
	highest := map[float64]minigames.Vec{}
	for _, fan := range arenaThings(run, now, "fan") {
		if best, found := highest[fan.At.Z]; !found || fan.At.Y > best.Y {
			highest[fan.At.Z] = fan.At
		}
	}
	for _, at := range highest {
		if arena := run.Definition().Arena; at.Z < arena.Focus.Z && at.X != arena.Start.X {
			t.Fatalf("at %d ms the highest fan of a row is at %v", now, at)
		}
	}
}

func TestNoFanSnapsBackWhenTheNextWaveIsShown(t *testing.T) {
	for speed, most := range map[string]float64{"0.25": 0.16, "1": 0.19, "3": 0.55} {
		run := start(t, "wave", minigames.Setup{Settings: minigames.Settings{"wave-speed": speed}})
		last := arenaThings(run, -50, "fan")
		for now := millis(0); !run.Over(); now += 50 {
			run.Advance(now)
			fans := arenaThings(run, now, "fan")
			for i, fan := range fans {
				if step := math.Abs(fan.At.Y - last[i].At.Y); step > most {
					t.Fatalf("at speed %s and %d ms, fan %d moves %.2f blocks in a tick", speed, now, i, step)
				}
			}
			last = fans
		}
	}
}

func TestTheCrowdFollowsTheStreak(t *testing.T) {
	run := start(t, "wave", minigames.Setup{})
	var flags, sulking []int
	for round, now := 0, millis(0); round < 3; now += 10 {
		run.Advance(now)
		mascot := arenaThings(run, now, "mascot")[0]
		// The third wave is jumped at once, which is too soon.
		if mascot.Key.Index != round || mascot.Until == 0 || round < 2 && mascot.At.X < 0.5 {
			continue
		}
		press(run, now)
		flags, sulking = append(flags, 0), append(sulking, 0)
		for _, fan := range arenaThings(run, now, "fan") {
			if fan.Held != "" {
				flags[round]++
			}
			if fan.Stance != 0 {
				sulking[round]++
			}
		}
		round++
	}
	if flags[0] == 0 || flags[1] <= flags[0] || flags[2] != 0 || sulking[1] != 0 || sulking[2] == 0 {
		t.Errorf("after a hit, a hit and a miss, %v fans hold flags and %v sulk", flags, sulking)
	}
}
