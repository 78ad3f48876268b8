package games

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/minigames/all"
)

func (g *gamePlayer) menuItem(name string) testclient.Item {
	g.r.T.Helper()
	g.Do("/play")
	menu := g.Opens("Pick a game")
	g.CloseMenu()
	if menu.Slot(name) < 0 {
		return testclient.Item{}
	}
	return menu.Items[menu.Slot(name)]
}

func (g *gamePlayer) lore(name string) string { return strings.Join(g.menuItem(name).Lore, "\n") }

func TestTheMenuHasIconsBestsAndLocks(t *testing.T) {
	scenario(t, "games: {sort: {vip-only: true}, maze: {enabled: false}}", func(r *servertest.Rig) {
		ada := joinQuietly(r, "Ada")
		ada.Use(1)
		menu := ada.Opens("Pick a game")
		for _, game := range all.Games() {
			want, got := cmp.Or(map[string]string{"sort": "iron_bars", "maze": "none"}[game.ID], game.Icon), "none"
			if slot := menu.Slot(game.Name); slot >= 0 {
				got = menu.Items[slot].Type
			}
			equal(r, game.ID+"'s icon", got, want)
		}
		ada.Choose("Pick a game", "Sort")
		ada.Hears("Sort is for VIPs only")
		contains(r, "a locked game", ada.lore("Sort"), "Locked")
		contains(r, "an unplayed game", ada.lore("Spot"), "No best score yet")

		ada.Use(1)
		ada.Choose("Pick a game", "Spot")
		ada.awaitGo()
		playSpot(ada)
		ada.Hears("Achievement earned: A perfect score")
		ada.sees("New server record!")
		ada.Do("/leave")
		contains(r, "a played game", ada.lore("Spot"), "Your best: 100%")

		r.Stop()
		r.Start()
		ada = joinQuietly(r, "Ada")
		contains(r, "a played game after a restart", ada.lore("Spot"), "Your best: 100%")
		ada.wantReply("/stats", "games played: 1", "Spot 100%", "A perfect score")
		joinQuietly(r, "Bob").wantReply("/stats ada", "Ada", "Spot 100%")
		ada.wantReply("/stats Nobody", "Nobody called Nobody")
	})
}

func TestEveryBoothStartsItsGame(t *testing.T) {
	scenario(t, "", func(r *servertest.Rig) {
		ada := joinQuietly(r, "Ada")
		booths := ada.Entities("interaction")
		equal(r, "the number of booths", len(booths), len(all.Games()))
		for i, booth := range booths {
			var name string
			for _, sign := range ada.Entities("text_display") {
				if sign.Position.X == booth.Position.X && sign.Position.Z == booth.Position.Z {
					name, _, _ = strings.Cut(sign.Text, "\n")
				}
			}
			sin, cos := math.Sincos(booth.Yaw * math.Pi / 180)
			ada.MoveTo(booth.Position.Add(testclient.Vec{X: -3 * sin, Z: 3 * cos}))
			ada.LookAt(booth.Position.Add(testclient.Vec{Y: 1.6}))
			[]func(){ada.LeftClick, ada.RightClick}[i%2]()
			r.Pass(400 * time.Millisecond)
			if game := all.Games().Find(name); game != nil && game.Charted {
				ada.Choose("Pick a song", "Neon Mile")
			}
			if name == "" || len(ada.look().named(name)) == 0 {
				r.T.Errorf("the booth %q shows: %v", name, ada.board)
			}
			if menu, open := ada.Menu(); open {
				r.T.Fatalf("the booth %q also opened the menu %q", name, menu.Title)
			}
			ada.Do("/leave")
		}
	})
}

func TestGamesAnswerToTheirOtherNames(t *testing.T) {
	scenario(t, "games: {activities: {digging: harvest}}", func(r *servertest.Rig) {
		ada := joinQuietly(r, "Ada")
		for typed, name := range map[string]string{
			"mining": "Ore Rush", "Field-Medicine": "Steady", "field medicine": "Steady",
			"digging": "Harvest", "WHACK": "Ore Rush",
			"appeal_timing": "Appeal Timing", "Audience Wave": "Audience Wave",
			"rhythm challenge practice": "Rhythm Challenge",
		} {
			ada.Do("/play " + typed)
			contains(r, "the board after /play "+typed, ada.look().String(), name)
		}
		ada.Do("/leave")
		for typed, answer := range map[string]string{
			"wack": "Did you mean whack?", "minning": "Did you mean mining?",
			"audiance wave":   "Did you mean Audience Wave?",
			"sudoko practice": `"sudoko". Did you mean sudoku?`, "xyzzy": "Try: rhythm, timing",
			"merge now": `no choice "now"`,
		} {
			ada.wantReply("/play "+typed, answer)
		}
		equal(r, "being seated after mistakes", ada.seated(), false)
		offered, err := ada.Complete("/play mi")
		if r.Must(err); !slices.Contains(offered.Matches, "mining") {
			r.T.Errorf("completion offers %v", offered.Matches)
		}
	})
}

func TestManyPlayOneGameUnseenByEachOther(t *testing.T) {
	scenario(t, "", func(r *servertest.Rig) {
		watcher := joinQuietly(r, "Watcher")
		alone := len(watcher.Entities())
		var players []*gamePlayer
		for i, protocol := range testclient.Protocols() {
			r.Protocol = protocol
			players = append(players, joinQuietly(r, fmt.Sprint("Player", i)))
		}
		for _, g := range players {
			g.Command("/play spot")
		}
		r.Pass(timeToGo)
		equal(r, "the entities that a bystander has", len(watcher.Entities()), alone)
		for _, g := range players {
			equal(r, "the players that "+g.Name+" sees", len(g.Entities("player")), 0)
			equal(r, "the tiles that "+g.Name+" sees", len(g.look().sized(88, 84)), 30)
		}
		for range spotMaps {
			for _, g := range players {
				g.digOddTile(false)
			}
		}
		for _, g := range players {
			g.Hears("Spot: 100%")
			g.Do("/leave")
		}
		equal(r, "the players that a bystander sees afterwards", len(watcher.Entities("player")), len(players))
		equal(r, "the players that a player sees afterwards", len(players[0].Entities("player")), len(players))
	})
}

// clientState describes everything on the client that leaving a board must restore.
func (g *gamePlayer) clientState() string {
	me := g.Player.Player()
	self, _ := g.Entity(me.EntityID)
	_, menu := g.Menu()
	return fmt.Sprint(me.Position, me.Yaw, me.Vehicle, self.Attributes, len(g.Entities()),
		g.Hotbar(), g.Sidebar(), g.BossBars(), g.ActionBar(), menu)
}

// tapSneakWithinATick sends the key's two edges together, as a link that has stalled delivers them.
func (g *gamePlayer) tapSneakWithinATick() {
	down, up := []byte{byte(testclient.Sneak)}, []byte{0}
	if g.Protocol() == 767 {
		down, up = append(make([]byte, 8), 2), make([]byte, 9)
	}
	g.Send("player_input", down)
	g.Send("player_input", up)
}

func TestEveryWayOfLeavingABoardRestoresTheClient(t *testing.T) {
	t.Parallel()
	servertest.OnSomeVersions(t, onBoards+"lobby: {music: none}\nprogress.medals: false", func(r *servertest.Rig) {
		ada := join(r, "Ada", testclient.Link{})
		ada.MoveTo(ada.Player.Player().Position.Add(testclient.Vec{X: 1.25}))
		ada.Look(33, 0)
		r.Pass(time.Second)
		before := ada.clientState()
		back := func(how string) {
			r.T.Helper()
			r.Pass(300 * time.Millisecond)
			heard := len(ada.Sounds())
			equal(r, "the player "+how, ada.clientState(), before)
			r.Pass(4 * time.Second)
			equal(r, "the sounds "+how, len(ada.Sounds()), heard)
		}
		results := func() {
			playSpot(ada)
			ada.sees("SPACE: play again")
			r.Pass(time.Second)
		}

		ada.Do("/play rhythm")
		ada.Do("/leave")
		back("after /leave in the explainer")
		ada.wantReply("/leave", "already in the lobby")

		ada.start("/play rhythm")
		ada.KeyDown(testclient.Sneak)
		r.Pass(1800 * time.Millisecond)
		equal(r, "the hint while sneaking", ada.ActionBar(), "Keep holding to leave...")
		ada.KeyUp(testclient.Sneak)
		r.Pass(time.Second)
		equal(r, "being seated after sneaking for 1.8 s", ada.seated(), true)
		ada.KeyDown(testclient.Sneak)
		r.Pass(2100 * time.Millisecond)
		ada.KeyUp(testclient.Sneak)
		back("after sneaking for two seconds")

		ada.start("/play spot")
		results()
		ada.Tap(testclient.Space)
		pressed := time.Now()
		if wait := ada.awaitGo().Sub(pressed); wait > 3300*time.Millisecond {
			r.T.Errorf("another go took %v to start", wait)
		}
		results()
		ada.click(240, 540)
		ada.awaitGo()
		results()
		ada.click(620, 540)
		back("after a click on Leave")

		ada.start("/play spot")
		results()
		ada.tapSneakWithinATick()
		back("after a tap of sneak at the results")
		ada.wantReply("/stats", "games played: 5")
	})
}

func TestChatWaitsUntilTheGameIsOver(t *testing.T) {
	scenario(t, "", func(r *servertest.Rig) {
		ada, bob := joinQuietly(r, "Ada"), joinQuietly(r, "Bob")
		ada.start("/play spot")
		bob.Say("first")
		r.Pass(time.Second)
		lacks(r, "the chat during a game", ada.Transcript(), "first")
		playSpot(ada)
		ada.Hears("<Bob> first")
		ada.Hears("Spot: 100%")

		ada.start("/play sudoku")
		bob.Say("second")
		r.Pass(time.Second)
		ada.Say("third")
		ada.Hears("<Bob> second")
		ada.Hears("<Ada> third")
		bob.Say("fourth")
		ada.Hears("<Bob> fourth")
	})
}

func TestPartnerAndMusicChoicesAreKept(t *testing.T) {
	scenario(t, "", func(r *servertest.Rig) {
		notesIn := func(g *gamePlayer, span time.Duration) int {
			before := len(g.Sounds())
			r.Pass(span)
			return len(g.Sounds()) - before
		}
		ada := joinQuietly(r, "Ada")
		if notesIn(ada, 3*time.Second) == 0 {
			r.T.Error("the lobby is silent")
		}
		ada.Use(7)
		ada.Hears("Music is off")
		ada.Use(youSlot)
		ada.Choose("You", "My partner")
		ada.Choose("Pick your partner", "Fox")
		ada.Hears("Your partner is now the Fox")
		ada.wantReply("/partner foxx", "Did you mean fox?")
		ada.wantReply("/partner PANDA", "now the Panda")

		r.Stop()
		r.Start()
		ada = joinQuietly(r, "Ada")
		contains(r, "the sidebar", fmt.Sprint(ada.Sidebar()), "Panda")
		equal(r, "the notes heard with music off", notesIn(ada, 3*time.Second), 0)
		ada.start("/play rhythm")
		if notesIn(ada, 4*time.Second) < 10 {
			r.T.Error("turning the music off silenced a game's song")
		}
		ada.Do("/leave")
		ada.wantReply("/music", "Music is on")
		if notesIn(ada, 3*time.Second) == 0 {
			r.T.Error("the music did not come back")
		}
	})
}
