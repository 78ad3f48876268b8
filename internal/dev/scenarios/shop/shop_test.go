// Package shop_test buys and wears things on a whole server.
package shop_test

import (
	"math"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

// ask opens an item's question, and reads it.
func ask(r *servertest.Rig, p *servertest.Player, item string) {
	p.Command("shop")
	r.Pass(400 * time.Millisecond)
	p.Choose("Shop:", item)
	p.Opens(item)
	r.Pass(400 * time.Millisecond)
}

func buy(r *servertest.Rig, p *servertest.Player, item string) string {
	ask(r, p, item)
	p.Choose("Buy "+item+"?", "Yes, buy it")
	return p.Hears("You bought " + item)
}

func lore(p *servertest.Player, title, item string) string {
	menu := p.Opens(title)
	if menu.Slot(item) < 0 {
		return "not listed"
	}
	return strings.Join(menu.Items[menu.Slot(item)].Lore, "\n")
}

// glowing lists the creatures that a player sees outlined in a colour.
func glowing(p *servertest.Player, colour string) (found []testclient.Entity) {
	for _, team := range p.Teams() {
		for _, e := range p.Entities() {
			if team.Color == colour && slices.Contains(team.Members, e.UUID.String()) && e.Metadata[0].Int&0x40 != 0 {
				found = append(found, e)
			}
		}
	}
	return found
}

// wearsCake reports whether a player sees one creature with a gold glow, and a cake just over it.
func wearsCake(p *servertest.Player) bool {
	partners := glowing(p, "gold")
	return len(partners) == 1 && slices.ContainsFunc(p.Entities("item_display"), func(e testclient.Entity) bool {
		offset := e.Position.Sub(partners[0].Position)
		return e.Item.Type == "cake" && offset.Y > 0.5 && offset.Len() < 2.5
	})
}

func sees(p *servertest.Player, particle string) bool {
	return slices.ContainsFunc(p.Particles(), func(seen testclient.Particle) bool { return seen.Name == particle })
}

func TestEveryVersionSeesAnOutfitOnStage(t *testing.T) {
	const config = `
halls.main: {bots: off, contestants.min: 1, rounds: 1, minigames.selection-mode: disabled,
             phases: {introduction: 1s, presentation: 1s, turn: 1s, judging: 2s, results: 6s}}`
	servertest.Run(t, 767, config, func(r *servertest.Rig) {
		r.Start()
		ada := r.Join("Ada")
		r.Console("points give Ada 10000")
		for _, item := range []string{"Rising Star", "Party Cake", "Gold Glow", "Blossom", "Blue Fire"} {
			buy(r, ada, item)
		}
		r.Want(r.Console("top points"), "10000")
		ada.Opens("Shop: 3685 points")
		ada.Do("/partner name Biscuit")
		ada.Do("/contest join main cool")
		var watchers []*servertest.Player
		for i, version := range servertest.Versions() {
			options := testclient.Options{Name: "Fan" + string(rune('A'+i)), Protocol: version}
			p, err := r.TryJoin(options, testclient.Link{})
			r.Must(err)
			p.Do("/contest spectate Ada")
			watchers = append(watchers, p)
		}
		ada.Say("hello")
		ada.Command("contest start")
		servertest.PickMoves(ada)
		ada.Hears("You earned")
		r.Pass(200 * time.Millisecond)
		for _, p := range watchers {
			p.Reads("[Rising Star]")
			r.Want("\n"+p.Signs()+"\n", "\nBiscuit\n")
			r.Want(p.Transcript(), "[Rising Star] <Ada> hello")
			if !wearsCake(p) || !sees(p, "cherry_leaves") || !sees(p, "soul_fire_flame") {
				t.Errorf("%d: outfit %t, entrance %t, victory %t",
					p.Protocol(), wearsCake(p), sees(p, "cherry_leaves"), sees(p, "soul_fire_flame"))
			}
			p.Command("leave")
		}
		for _, p := range watchers {
			p.Until("the glow's team goes", func() bool { return len(p.Teams()) == 2 })
		}
	})
}

func TestAChildTriesAnItemAndIsAskedBeforeSpending(t *testing.T) {
	servertest.Run(t, 777, "", func(r *servertest.Rig) {
		r.Start()
		ada, bo := r.Join("Ada"), r.Join("Bo")
		r.Console("points give Ada 20")
		ask(r, ada, "Gold Glow")
		r.Want(lore(ada, "Gold Glow", "Gold Glow"), "Price: 2500 points", "You need 2480 more")
		ada.Choose("Gold Glow", "Try it")
		r.Pass(time.Second)
		if len(glowing(ada, "gold")) != 1 || len(glowing(bo, "gold")) != 0 {
			t.Error("the preview is not for Ada alone")
		}
		if ada.Opens("Gold Glow"); len(glowing(ada, "gold")) != 0 {
			t.Error("the preview stays")
		}

		ada.Choose("Gold Glow", "Back")
		r.Must(ada.ClickSlot(ada.Opens("Shop: 20 points").Slot("Flower")))
		r.Must(ada.ClickSlot(ada.Opens("Buy Flower?").Slot("Yes"))) // The second half of a double click.
		r.Pass(time.Second)
		r.Want(ada.Do("/points"), "You have 20 points")
		r.Want(buy(r, ada, "Flower"), "5 points left")
		r.Want(lore(ada, "Shop: 5 points", "Flower"), "You are wearing this")
		ask(r, ada, "Flower")
		ada.Choose("Flower", "Take it off")
		r.Want(lore(ada, "Shop:", "Flower"), "You own this")
		r.Want(ada.Do("/points"), "-15 shop: Flower")

		// A preview ends with a move to another room.
		ask(r, ada, "Gold Glow")
		ada.Choose("Gold Glow", "Try it")
		ada.Do("/contest join main cool")
		r.Pass(time.Second)
		if len(glowing(ada, "gold")) != 0 {
			t.Error("the preview came along")
		}
		r.Want(ada.Do("/shop"), "You are in a contest")
		bo.Do("/contest spectate Ada")
		r.Want(bo.Do("/daily play"), "only in the lobby")
	})
}

func TestAReloadNeverChargesAnotherPriceOrTakesAnItemAway(t *testing.T) {
	const item = `shop.items.boss: {type: title, display-name: "&cThe Boss", price: `
	servertest.Run(t, 767, item+"10}", func(r *servertest.Rig) {
		reload := func(config string) {
			r.Write("halls.yml", config)
			r.Console("hall reload")
		}
		r.Start()
		ada := r.Join("Ada")
		r.Console("points give Ada 100")
		// A reload closes the menus in the lobby, but not those in a hall.
		r.Join("Bo").Do("/contest join main cool")
		ada.Do("/contest spectate Bo")
		ask(r, ada, "The Boss")
		reload(item + "60}")
		ada.Choose("Buy", "Yes, buy it for 10")
		ada.Hears("has just changed")
		r.Pass(time.Second)
		ada.Choose("Buy", "Yes, buy it for 60")
		r.Want(ada.Hears("You bought"), "40 points left")

		ask(r, ada, "Flower")
		reload("shop.items.flower: off")
		ada.Choose("Buy", "Yes")
		ada.Hears("no longer on sale")
		r.Stop()
		r.Start()
		ada = r.Join("Ada")
		ada.Command("shop")
		r.Want(lore(ada, "Shop: 40", "The Boss")+lore(ada, "Shop: 40", "Flower"), "wearing", "not listed")
		ada.Say("one")
		ada.Hears("[The Boss] <Ada> one")

		reload("shop: off")
		r.Want(ada.Do("/shop"), "closed")
		if ada.Say("two"); ada.Hears("two") != "<Ada> two" {
			t.Error("a closed shop's title shows")
		}
	})
}

func TestARewardIsQueuedUpToItsLimitAndCanBeRefunded(t *testing.T) {
	// The other server hangs up at once, so the rewards go on waiting.
	other, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer other.Close()
	go func() {
		for conn, err := other.Accept(); err == nil; conn, err = other.Accept() {
			conn.Close()
		}
	}()
	config := `
rewards.rcon: {address: "` + other.Addr().String() + `", password-file: rcon.secret}
shop.items.gems: {type: reward, price: 30, limit: 2,
                  reward: {commands: ["give {player} {item} {points}"], wait-for-player: true}}`
	servertest.Run(t, 767, config, func(r *servertest.Rig) {
		r.Write("rcon.secret", "secret")
		r.Start()
		ada := r.Join("Ada")
		r.Console("points give Ada 100")
		buy(r, ada, "Gems")
		r.Want(buy(r, ada, "Gems"), "40 points left")
		ask(r, ada, "Gems")
		if ada.Opens("Gems").Slot("cannot buy any more") < 0 {
			t.Error("a third is on offer")
		}
		waiting := r.Console("rewards")
		if strings.Count(waiting, "give Ada gems 30") != 2 {
			t.Fatalf("the rewards are:\n%s", waiting)
		}
		refund := "rewards refund " + strings.Fields(strings.Split(waiting, "\n")[1])[0]
		r.Want(r.Console(refund)+r.Console(refund), "has been returned", "No waiting purchase")
		ada.Command("shop")
		r.Want(lore(ada, "Shop: 70", "Gems"), "1 of 2", "price returned")
	})
}

func TestAPreviewIsInViewWhateverThePartnersHeight(t *testing.T) {
	servertest.Run(t, 767, "", func(r *servertest.Rig) {
		r.Start()
		ada := r.Join("Ada")
		for _, species := range []string{"llama", "rabbit"} {
			ada.Do("/partner " + species)
			ask(r, ada, "Rising Star")
			ada.Choose("Rising Star", "Try it")
			ada.Reads("[Rising Star]")
			signs := ada.Entities("text_display")
			sign := signs[slices.IndexFunc(signs, func(e testclient.Entity) bool { return e.Text == "[Rising Star]" })]
			to := sign.Position.Sub(ada.Client.Player().Position)
			above := math.Atan2(to.Y-1.62, math.Hypot(to.X, to.Z))*180/math.Pi + ada.Client.Player().Pitch
			if above > 28 {
				t.Errorf("a %s's title is %.0f degrees above the crosshair", species, above)
			}
			ada.Opens("Rising Star")
		}
	})
}
