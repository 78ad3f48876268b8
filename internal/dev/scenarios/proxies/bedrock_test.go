package proxies

import (
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

func TestFloodgateNamesJoinAndCanBeNamed(t *testing.T) {
	behindVelocity(t, "", func(r *servertest.Rig) {
		bo := onJava(r, "Bo")
		for _, name := range []string{".Ada L", "*Ada L", "-Ada", "+Ada", "Ada L", ".Fifteen letter "} {
			p, word := onBedrock(r, name), strings.ReplaceAll(name, " ", "_")
			bo.Do("/msg " + word + " hello")
			p.Hears("hello")
			p.Quit()
			r.Console("points give " + word + " 7")
			r.Want(bo.Do("/stats "+word), word, "points: 7")
			r.Console("ban " + word)
			if _, err := tryJoin(r, name, xboxID(name)); err == nil {
				t.Errorf("%s is not banned", name)
			}
		}
		for name, id := range map[string]uuid.UUID{"@a": xboxID("@a"), "Not Bedrock": uuid.New()} {
			if _, err := tryJoin(r, name, id); err == nil || !strings.Contains(err.Error(), "cannot be used") {
				t.Errorf("%s joining gives %v", name, err)
			}
		}
	})
}

func TestALinkedAccountIsKnownByGeysersBrand(t *testing.T) {
	behindVelocity(t, "", func(r *servertest.Rig) {
		ada, err := r.TryJoin(testclient.Options{
			Protocol: 776, Name: "Ada", UUID: uuid.New(), Brand: "Geyser",
			Velocity: &testclient.Forwarding{Secret: secret},
		}, testclient.Link{})
		r.Must(err)
		r.Want(ada.Do("/play rhythm"), "cannot show")
	})
}

func TestBedrockIsOfferedArenasWhateverTheView(t *testing.T) {
	behindVelocity(t, "games: {view: board}\n", func(r *servertest.Rig) {
		ada, bo := onBedrock(r, ".Ada"), onJava(r, "Bo")
		r.Want(ada.Signs(), "Click me to enter", "Ore Rush\nClick to play")
		ada.Command("/play")
		menu := fmt.Sprint(ada.Opens("Pick a game"))
		if r.Want(menu, "Ore Rush", "More games on Java"); strings.Contains(menu, "Rhythm") {
			t.Errorf("the menu offers a board: %s", menu)
		}
		ada.Command("/contest")
		if menu = fmt.Sprint(ada.Opens("Pick a contest")); strings.Count(menu, "sit the minigame out") == 0 {
			t.Errorf("the menu has no warning: %s", menu)
		}
		for id, want := range map[string]string{"rhythm": "cannot show", "whack": "Replay"} {
			bo.Command("/play " + id)
			bo.Until("a board", bo.Seated)
			r.Pass(9 * time.Second)
			bo.Do("/leave")
			r.Want(ada.Do("/replay "+r.History().Runs[0].ID), want)
			wantNoBoard(r, ada, 2*time.Second)
			r.Want(ada.Do("/race "+r.History().Runs[0].ID), strings.Replace(want, "Replay", "Beat it", 1))
			wantNoBoard(r, ada, time.Second)
			ada.Do("/leave")
		}
		for command, want := range map[string]string{
			"/play rhythm": "[Play a game] (type /play)", "/calibrate": "cannot show", "/view board": "on foot",
		} {
			r.Want(ada.Do(command), want)
			wantNoBoard(r, ada, time.Second)
		}
		ada.Command("/play whack")
		wantNoBoard(r, ada, 9*time.Second)
		ada.Do("/leave")
		if run := r.History().Runs[0]; run.Player != ".Ada" || !strings.HasSuffix(run.Board, "-arena") {
			t.Errorf("the last run is %+v", run)
		}
		r.Want(ada.Do("/contest join"), "Cute")
	})
}

func TestBedrockSitsOutABoardWithNoPenalty(t *testing.T) {
	behindVelocity(t, hall("minigames.allow-skip: false"), func(r *servertest.Rig) {
		ada, bo, fan := onBedrock(r, ".Ada"), onJava(r, "Bo"), onBedrock(r, ".Fan")
		enter(ada, bo)
		r.Want(ada.Transcript(), "you sit it out")
		fan.Command("/contest spectate")
		ada.Hears("You sit this game out")
		fan.Hears("The scores will come here")
		fan.Do("/contest spectate Bo")
		r.Want(bo.Signs(), "Press")
		wantNoBoard(r, ada, 2*time.Second)
		wantNoBoard(r, fan, 8*time.Second)
		if !bo.Seated() || strings.Contains(bo.Transcript(), "Bedrock") {
			t.Errorf("Bo is not at a board, or was told:\n%s", bo.Transcript())
		}
		ada.Quit()
		ada = onBedrock(r, ".Ada")
		ada.Hears("The scores will come here")
		fan.Hears(".Ada 50%")
		r.Want(onBedrock(r, ".Late").Do("/contest spectate"), ".Ada 50%")
		ada.Reads("Click me to enter")
		for _, s := range r.History().Contests[0].Standings {
			if s.Name == ".Ada" && (s.Minigame != 0.5 || !s.Skipped) {
				t.Errorf("stored %+v", s)
			}
		}
	})
}

func TestAVoteLeavesBoardsOutAndBedrockGetsAPlotInAHallOfBoards(t *testing.T) {
	config := hall("minigames: {view: board, selection-mode: player_choice, pool: [rhythm, whack, timing]}")
	behindVelocity(t, config, func(r *servertest.Rig) {
		ada, bo := onBedrock(r, ".Ada"), onJava(r, "Bo")
		enter(ada, bo)
		menu := fmt.Sprint(bo.Opens("Vote"))
		if r.Want(menu, "Ore Rush"); strings.Contains(menu+ada.Transcript(), "Rhythm") ||
			strings.Contains(ada.Transcript(), "sit it out") {
			t.Errorf("the vote is %s, and Ada was told:\n%s", menu, ada.Transcript())
		}
		bo.Until("a board", bo.Seated)
		wantNoBoard(r, ada, 9*time.Second)
		if held, _ := ada.Hands(); held.Type != "diamond_pickaxe" {
			t.Errorf("Ada holds %s", held.Type)
		}
	})
}

func TestARewardHasTheNameThatTheNetworkKnows(t *testing.T) {
	rcon, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rcon.Close() })
	go func() { // It hangs up at once, so rewards stay in the outbox.
		for conn, err := rcon.Accept(); err == nil; conn, err = rcon.Accept() {
			conn.Close()
		}
	}()
	config := hall("minigames.selection-mode: disabled", `rewards: [{commands: ["give {player} cake"]}]`) +
		fmt.Sprintf("rewards.rcon: {address: %q, password-file: secret}\n", rcon.Addr())
	behindVelocity(t, config, func(r *servertest.Rig) {
		ada, bo := onBedrock(r, "*Ada L"), onJava(r, "Bo")
		enter(ada, bo)
		ada.Quit()
		bo.Hears("You earned")
		r.Want(bo.Transcript(), "*Ada_L")
		r.Want(r.Console("rewards"), "give *Ada L cake", "give Bo cake")
	})
}

func TestQuickStartSuitsAPartyMemberOnBedrock(t *testing.T) {
	behindVelocity(t, "", func(r *servertest.Rig) {
		ada, bo := onJava(r, "Ada"), onBedrock(r, ".Bo")
		onJava(r, "Cy").Do("/contest join cool")
		ada.Command("party invite .Bo")
		bo.Hears("/party accept Ada")
		bo.Do("/party accept Ada")
		ada.Command("contest join")
		bo.Hears("You entered the Cute contest")
	})
}

func TestBedrockIsNotToldToClickInChatOrOfWinsThatItCannotHave(t *testing.T) {
	behindVelocity(t, "", func(r *servertest.Rig) {
		ada, bo := onBedrock(r, ".Ada"), onJava(r, "Bo")
		r.Want(bo.Do("/top")+bo.Do("/points"), "Click for more", "Paid wins left today: Merge 5")
		told := ada.Do("/top") + ada.Do("/points")
		r.Want(told, "type /top and a game's name", "You have 0 points")
		r.WantNo(told, "Click", "Paid wins")
	})
}
