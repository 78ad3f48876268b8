package games

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

// The slots of the lobby's hotbar.
const gamesSlot, friendsSlot, youSlot = 1, 2, 3

func TestEveryFeatureIsOneClickFromALobbyMenu(t *testing.T) {
	t.Parallel()
	const config = `schedules: {show: {display-name: Big Show, when: "Sundays at 18:00", contest: main}}`
	servertest.Run(t, servertest.Mixed(2), config, func(r *servertest.Rig) {
		r.Start()
		ada := r.Join("Ada")
		r.Join("Bo")
		r.Console("tournament create autumn single")
		var items []string
		for _, item := range ada.Hotbar() {
			items = append(items, item.Type)
		}
		if got := strings.Join(items, ","); got != "nether_star,slime_ball,cake,book,,,,music_disc_cat," {
			r.T.Errorf("the hotbar has %s", got)
		}
		titles := []string{"Pick a contest", "Pick a game", "Play with friends", "You"}
		for _, feature := range []struct {
			slot             int
			item, menu, chat string
		}{
			{gamesSlot, "Rhythm Challenge", "Pick a song", ""},
			{gamesSlot, "Daily challenge", "Daily challenge", ""},
			{gamesSlot, "Race a ghost", "Race a ghost", ""},
			{gamesSlot, "Leaderboards", "", "Most contests won"},
			{gamesSlot, "Watch my last game", "", "Play one first"},
			{friendsSlot, "Invite a friend", "Invite a friend", ""},
			{friendsSlot, "Duel", "against whom", ""},
			{friendsSlot, "Watch others play", "", "Nobody is playing"},
			{friendsSlot, "Tournaments", "Tournaments", ""},
			{friendsSlot, "Events", "", "Big Show opens"},
			{youSlot, "My partner", "Pick your partner", ""},
			{youSlot, "Shop", "Shop", ""},
			{youSlot, "My medals", "Medals", ""},
			{youSlot, "My ribbons", "", "Best scores"},
			{youSlot, "My points", "", "You have 0 points"},
			{youSlot, "The season", "", "Season 1"},
			{friendsSlot, "Play a cup", "", "You are in!"},
		} {
			ada.Use(feature.slot)
			ada.Choose(titles[feature.slot], feature.item)
			if feature.menu == "" {
				ada.Hears(feature.chat)
				continue
			}
			menu := ada.Opens(feature.menu)
			if got, want := menu.Slot("Back"), len(menu.Items)-5; got != want {
				r.T.Errorf("%s has its way back in slot %d, want %d", menu.Title, got, want)
			}
			ada.Choose(feature.menu, "Back")
			ada.Opens(titles[feature.slot])
			ada.CloseMenu()
		}
	})
}

func TestMenusLeaveOutWhatIsSwitchedOff(t *testing.T) {
	t.Parallel()
	const config = "{shop.enabled: false, seasons.enabled: false, daily.enabled: false, progress.ghosts: false}"
	servertest.Run(t, 0, config, func(r *servertest.Rig) {
		r.Start()
		ada := r.Join("Ada")
		r.WantNo(ada.Do("/you")+fmt.Sprint(ada.Opens("You")), "Shop", "season")
		r.WantNo(ada.Do("/play")+fmt.Sprint(ada.Opens("Pick a game")), "Daily", "ghost")
		r.WantNo(ada.Do("/party")+fmt.Sprint(ada.Opens("friends")), "Tournaments", "Events")
	})
}

func TestYesNoAndAnInvitationEachHaveOneSound(t *testing.T) {
	t.Parallel()
	servertest.Run(t, servertest.Mixed(3), "", func(r *servertest.Rig) {
		r.Start()
		ada, bo := r.Join("Ada"), r.Join("Bo")
		ada.Do("/party kick Bo")
		ada.Do("/music")
		ada.Do("/party invite Bo")
		bo.Do("/party accept")
		bo.Do("/plya")
		for p, want := range map[*servertest.Player][]string{
			ada: {"entity.villager.no", "entity.player.levelup"},
			bo:  {"block.bell.use", "entity.player.levelup", "entity.villager.no"},
		} {
			heard := slices.DeleteFunc(p.Sounds(), func(s testclient.Sound) bool { return s.Category != "player" })
			if !slices.EqualFunc(heard, want, func(s testclient.Sound, name string) bool { return s.Name == name }) {
				r.T.Errorf("%s heard %v, want %v", p.Name, heard, want)
			}
		}
	})
}

func TestOnlyTheDefaultNamesOfHallsAndCupsAreTranslated(t *testing.T) {
	t.Parallel()
	servertest.Run(t, 0, "halls: {main: {}, side: {display-name: Side Hall}}", func(r *servertest.Rig) {
		r.Start()
		ana, err := r.TryJoin(testclient.Options{Name: "Ana", Locale: "es_es", Quiet: true}, testclient.Link{})
		r.Must(err)
		ana.Do("/contest")
		r.Want(fmt.Sprint(ana.Opens("concurso")), "Sala Principal", "Side Hall")
		ana.Do("/cup")
		ana.Hears("Copa Rápida: Juego 1 de 4")
	})
}

func TestAMenuOfAnySizeHasAWayBackOnEveryPage(t *testing.T) {
	t.Parallel()
	// The rewards are in the shop's sixth row, after a sign.
	for rewards, pages := range map[int][]int{3: {49}, 4: {53}, 8: {49, 49}, 12: {49, 49}} {
		config := "rewards.rcon: {address: '127.0.0.1:1', password-file: rcon.secret}\nshop.items:\n"
		for i := range rewards {
			config += fmt.Sprintf("  gift%d: {type: reward, price: 5, reward.commands: [say hi]}\n", i)
		}
		servertest.Run(t, 0, config, func(r *servertest.Rig) {
			r.Write("rcon.secret", "secret")
			r.Start()
			ada := r.Join("Ada")
			ada.Do("/shop")
			for page, want := range pages {
				if page > 0 {
					ada.Choose("Shop", "Next page")
				}
				if got := ada.Opens("Shop").Slot("Back"); got != want {
					r.T.Errorf("with %d rewards, page %d has Back in slot %d, want %d", rewards, page, got, want)
				}
			}
			if shown := ada.Opens("Shop"); shown.Slot(fmt.Sprint("Gift", rewards-1)) < 0 {
				r.T.Errorf("the last of %d rewards is not in %v", rewards, shown)
			}
			ada.Choose("Shop", "Back")
			ada.Opens("You")
		})
	}
}

func TestTheLobbyPromisesNothingThatIsSwitchedOff(t *testing.T) {
	t.Parallel()
	for config, want := range map[string]struct{ shown, left []string }{
		"":                       {[]string{"Play for medals", "You: Partner, shop, medals", "Duel"}, nil},
		"progress.medals: false": {[]string{"Beat your best", "You: Partner, shop"}, []string{"medal"}},
		"{games.enabled: false, shop.enabled: false}": {
			[]string{"star in your hand to join a contest.", "You: Partner, medals", "Watch others play"},
			[]string{"booth", "Click me to play", "shop", "Duel"},
		},
	} {
		servertest.Run(t, 0, config, func(r *servertest.Rig) {
			r.Start()
			ada := r.Join("Ada")
			ada.Use(friendsSlot)
			seen := ada.Transcript() + ada.Signs() + fmt.Sprint(ada.Hotbar(), ada.Opens("friends"))
			r.Want(seen, want.shown...)
			r.WantNo(seen, want.left...)
		})
	}
}

func TestLeaveGivesUpAPlaceInACupThatHasNotStarted(t *testing.T) {
	onOneServer(t, "", func(r *servertest.Rig) {
		ada := r.Join("Ada")
		r.Join("Bo") // Alone, she would not have to wait.
		r.Want(ada.Do("/cup"), "You are in!")
		r.WantNo(ada.Do("/leave"), "already in the lobby")
		r.Pass(15 * time.Second)
		r.WantNo(ada.Transcript(), "Game 1 of")
		r.Want(ada.Do("/leave"), "already in the lobby")
	})
}

func TestNoItemOrButtonIsOfferedWithoutItsPermission(t *testing.T) {
	const config = "roles.player.permissions: [-contesthall.play, -contesthall.party.invite, -contesthall.top]"
	onOneServer(t, config, func(r *servertest.Rig) {
		ada := r.Join("Ada")
		offered := func() string {
			return fmt.Sprint(ada.Do("/stats"), ada.Do("/party"), ada.Opens("friends"), ada.Hotbar())
		}
		barred := []string{"[Leaderboards]", "Invite a friend", "Play a game"}
		r.Want(offered(), "[My points]", "Play a cup", "Join a contest")
		r.WantNo(offered(), barred...)
		r.Console("op Ada")
		r.Want(offered(), barred...)
	})
}
