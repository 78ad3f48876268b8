package games

import (
	"fmt"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/minigames"
)

// inputs ends the run, and gives what the game was told.
func (g *gamePlayer) inputs() []minigames.Input {
	g.r.Pass(300 * time.Millisecond)
	g.Do("/leave")
	_, replay := lastRun(g.r)
	return replay.Inputs
}

func untimed(inputs []minigames.Input) string {
	var all []string
	for _, in := range inputs {
		byKind := [...]string{"press", "release", fmt.Sprint("lane", in.Lane), fmt.Sprint(in.X, ",", in.Y), in.Text}
		all = append(all, byKind[in.Kind])
	}
	return fmt.Sprint(all)
}

func TestEachControlReachesTheGameOnEveryVersion(t *testing.T) {
	t.Parallel()
	servertest.OnEveryVersion(t, onBoards, func(r *servertest.Rig) {
		link := testclient.Link{Delay: 20 * time.Millisecond, Jitter: 15 * time.Millisecond, Seed: 4}
		ada, bob := join(r, "Ada", link), r.Join("Bob")
		begin := func(game string) {
			ada.start("/play " + game)
			r.Pass(300 * time.Millisecond)
		}

		begin("sudoku")
		for _, click := range []func(){ada.LeftClick, ada.RightClick} {
			for _, corner := range [][2]float64{{0.5, 0.5}, {799.5, 599.5}, {799.5, 0.5}, {0.5, 599.5}, {-2, 300}} {
				ada.aim(corner[0], corner[1])
				click()
				ada.tick()
			}
		}
		equal(r, "pointing at the corners", untimed(ada.inputs()), "[0,0 799,599 799,0 0,599 0,0 799,599 799,0 0,599]")

		begin("sudoku")
		f := ada.frame
		onBoard := f.eye.Add(f.point(400.5, 200.5).Sub(f.eye).Mul(f.origin.Sub(f.eye).Len()))
		ada.KeyDown(testclient.Sneak)
		ada.tick()
		ada.LookAt(onBoard)
		ada.LeftClick()
		ada.tick()
		ada.KeyUp(testclient.Sneak)
		equal(r, "pointing while sneaking", untimed(ada.inputs()), "[400,200]")

		begin("sudoku")
		ada.aim(600.5, 145.5)
		ada.KeyDown(testclient.Use)
		r.Pass(2 * time.Second)
		ada.KeyUp(testclient.Use)
		equal(r, "the highlight", highlighted(ada.look()), "600,145 100x100")
		ada.aim(20, 20)
		r.Pass(time.Second)
		equal(r, "the highlight beside every target", highlighted(ada.look()), "")
		ada.Drop()
		ada.Swap()
		ada.SelectSlot(4)
		r.Pass(time.Second)
		ada.aim(710.5, 255.5)
		ada.RightClick()
		equal(r, "a held button, Q, F, a number key and a click", untimed(ada.inputs()), "[600,145 710,255]")

		begin("timing")
		space := func() { ada.Tap(testclient.Space) }
		forward := func() { ada.Tap(testclient.W) }
		for _, press := range []func(){space, ada.LeftClick, ada.RightClick, forward} {
			press()
			r.Pass(300 * time.Millisecond)
		}
		equal(r, "space, both buttons and W", untimed(ada.inputs()), "[press press press]")

		begin("fishing")
		ada.KeyDown(testclient.Space)
		r.Pass(time.Second)
		ada.KeyUp(testclient.Space)
		hold := ada.inputs()
		if untimed(hold) != "[press release]" || hold[1].At-hold[0].At < 980 || hold[1].At-hold[0].At > 1020 {
			r.T.Errorf("a hold of one second gave %+v", hold)
		}

		begin("rhythm")
		for _, keys := range []testclient.Key{
			testclient.A, testclient.S, testclient.D, testclient.A | testclient.S, testclient.A | testclient.D,
		} {
			ada.press(keys)
		}
		ada.click(520, 300)
		ada.aim(280, 300)
		ada.RightClick()
		opposite := "lane0 lane2 "
		if r.Protocol == 767 {
			opposite = ""
		}
		want := "[lane0 lane1 lane2 lane0 lane1 " + opposite + "lane2 lane0]"
		equal(r, "keys and clicks on lanes", untimed(ada.inputs()), want)

		begin("word")
		r.Console("mute Ada")
		ada.Say("  guess ")
		equal(r, "typing, though muted", untimed(ada.inputs()), "[guess]")
		lacks(r, "another player's chat", bob.Transcript(), "guess")
	})
}

// highlighted is the centre and size of what four thin white bars surround.
func highlighted(s seenBoard) string {
	bars := s.coloured(white)
	across := bars.where(func(f figure) bool { return near(f.h, 4) })
	down := bars.where(func(f figure) bool { return near(f.w, 4) })
	if len(across) != 2 || len(down) != 2 {
		return ""
	}
	return fmt.Sprintf("%.0f,%.0f %.0fx%.0f", across[0].x, down[0].y, across[0].w-4, down[0].h-4)
}

func TestCalibrationIsUsedAndKept(t *testing.T) {
	for late, want := range map[time.Duration]int{
		120 * time.Millisecond: 120, -80 * time.Millisecond: -80, 300 * time.Millisecond: 150,
	} {
		t.Run(late.String(), func(t *testing.T) {
			scenario(t, "", func(r *servertest.Rig) {
				// pressAt sends a click at an exact time, which a tick would blur.
				pressAt := func(g *gamePlayer, at time.Time) {
					r.Pass(time.Until(at))
					if r.Protocol < 777 {
						g.Send("swing", []byte{0})
					} else {
						g.Send("punch", nil)
					}
				}
				countsAs := func(g *gamePlayer) minigames.Millis {
					pressAt(g, g.start("/play price").Add(time.Second))
					return g.inputs()[0].At
				}
				link := testclient.Link{Delay: 45 * time.Millisecond}
				ada := join(r, "Ada", link)
				equal(r, "a press at 1000 ms before calibrating", countsAs(ada), 950)

				goAt := ada.start("/calibrate")
				for beat := range 16 {
					pressAt(ada, goAt.Add(2*time.Second+time.Duration(beat)*750*time.Millisecond+late))
				}
				ada.Hears(fmt.Sprintf("Your offset is %d ms, on top of your 90 ms ping", want))
				ada.sees(fmt.Sprintf("Your offset is %d ms", want))

				r.Stop()
				r.Start()
				ada = join(r, "Ada", link)
				ada.start("/calibrate")
				ada.Hears("Nothing was changed")
				equal(r, "a press at 1000 ms after a restart", countsAs(ada), minigames.Millis(1000-want))
				ada.wantReply("/calibrate reset", "back to the default")
				equal(r, "a press at 1000 ms after a reset", countsAs(ada), 950)
			})
		})
	}
}

func TestTheResultsCountEarlyAndLatePresses(t *testing.T) {
	scenario(t, adminAda, func(r *servertest.Rig) {
		ada := join(r, "Ada", testclient.Link{})
		ada.start("/minigame wave seed=3 waves=3")
		offsets, wave := []float64{40, 40, -40}, 0
		ada.looked = func() {
			if ada.board.says("2/3") {
				wave = 1
			} else if ada.board.says("3/3") {
				wave = 2
			}
		}
		ada.pressOnMeeting(func(s seenBoard) (float64, bool) {
			gap, seen := gapAcross(s.named("slime_ball"), s.named("YOU"))
			return gap + offsets[wave], seen
		})
		contains(r, "the results", ada.board.String(), "Early: 2   Late: 1")
	})
}
