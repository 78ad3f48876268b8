package moderation_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
)

func TestRepeatsFloodsAndBlockedWordsAreHeldBack(t *testing.T) {
	onServer(t, "chat: {blocked-words: [idiot]}", func(r *servertest.Rig) {
		helper, troll := r.Join("Helper"), r.Join("Troll")
		r.Want(say(r, troll, "buy gold"), "<Troll> buy gold")
		r.Want(say(r, troll, "BUY  gold!!"), "just said that")
		r.Want(say(r, troll, "you 1D10T"), "not allowed")
		r.Want(troll.Do("/msg Helper i d i o t"), "not allowed")
		for i := range 6 {
			troll.Say(fmt.Sprint("line ", i))
		}
		troll.Hears("Slow down! That was not sent. You can chat again in 1s")
		if heard := strings.Count(helper.Transcript(), "Troll"); heard != 3 {
			r.T.Errorf("%d lines got through: %s", heard, helper.Transcript())
		}
		troll.Quit()
		troll = r.Join("Troll")
		r.Want(say(r, troll, "buy gold"), "just said that")
		r.Want(say(r, helper, "do not say idiot"), "<Helper> do not say idiot")
		r.Pass(20 * time.Second)
		r.Want(say(r, troll, "buy gold"), "<Troll> buy gold")

		r.Write("halls.yml", "chat: {blocked-words: gold, repeat-after: 0, interval: off, burst: 1}")
		r.Console("hall reload")
		r.Want(say(r, troll, "buy gold"), "not allowed")
		r.Want(say(r, troll, "idiot"), "<Troll> idiot")
		r.Want(say(r, troll, "idiot"), "<Troll> idiot")
	})
}

func TestMessagesAndIgnoring(t *testing.T) {
	servertest.OnSomeVersions(t, staff, func(r *servertest.Rig) {
		ada, troll, mod := r.Join("ada"), r.Join("Troll"), r.Join("Mod")
		for _, line := range []string{"/tell Troll hi", "/w Troll hi", "/r hi", "/unban Troll", "/reports close 1"} {
			if !mod.Parses(line) {
				r.T.Errorf("%s is not in the command tree", line)
			}
		}
		r.Want(ada.Do("/list"), "Online, 3 of 1000: ada, Mod, Troll")
		r.Want(ada.Do("/r hello"), "nobody online to answer")
		r.Want(ada.Do("/msg Nobody hello"), "not online")
		r.Want(troll.Do("/tell ADA &kpsst {player}"), "[you -> ada] &kpsst {player}")
		ada.Hears("[Troll -> you] &kpsst {player}")
		ada.Do("/r go away")
		troll.Hears("[ada -> you] go away")
		r.WantNo(mod.Transcript(), "psst")
		r.Want(ada.Do("/ignore Mod"), "cannot be ignored")
		r.Want(ada.Do("/ignore troll"), "You are ignoring Troll")

		restart(r)
		ada, troll, mod = r.Join("ada"), r.Join("Troll"), r.Join("Mod")
		say(r, troll, "boo")
		r.Want(troll.Do("/msg ada boo"), "[you -> ada] boo")
		mod.Hears("<Troll> boo")
		r.WantNo(ada.Transcript(), "Troll")
		r.Console("say back in &c5")
		ada.Hears("[*Server*] back in &c5")
		r.Want(ada.Do("/ignore"), "You are ignoring: Troll")
		ada.Do("/ignore Troll")
		say(r, troll, "thanks")
		ada.Hears("<Troll> thanks")
	})
}

func TestReportsReachStaffAndWaitForThoseAway(t *testing.T) {
	onServer(t, "chat: {blocked-words: idiot}", func(r *servertest.Rig) {
		helper, ada, troll := r.Join("Helper"), r.Join("Ada"), r.Join("Troll")
		r.Want(ada.Do("/report Trol rude"), "Did you mean Troll")
		r.Want(ada.Do("/report troll said idiot &k'; --"), "The staff have your report about Troll")
		helper.Hears("[Report] Ada about Troll: said idiot &k'; --")
		r.WantNo(troll.Transcript(), "idiot")
		troll.Quit()
		ada.Do("/report Troll two")
		ada.Do("/report Troll three")
		ada.Quit()
		r.Want(r.Join("Ada").Do("/report Troll four"), "another in 1m 5")

		restart(r)
		mod := r.Join("Mod")
		mod.Hears("Reports that wait for staff: 3")
		r.Want(mod.Do("/reports close #2"), "#2 is closed")
		r.Want(mod.Do("/reports close 2"), "No open report")
		listed := mod.Do("/reports")
		r.Want(listed, "Open reports: 2", "#1 Ada about Troll: said idiot &k'; -- [Close]", "#3")
		r.WantNo(listed, "#2")
		r.Want(mod.Do("/history Troll"), "reports about them: 3", "two [closed by Mod]")
	})
}

func TestAnIgnoreListHoldsAHundred(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		for i := range 101 {
			r.Join(fmt.Sprint("Troll", i)).Quit()
		}
		ada := r.Join("Ada")
		for i := range 100 {
			r.Want(ada.Do(fmt.Sprint("/ignore Troll", i)), "You are ignoring")
		}
		r.Want(ada.Do("/ignore Troll100"), "cannot ignore more than 100")
		ada.Do("/ignore Troll0")
		r.Want(ada.Do("/ignore Troll100"), "You are ignoring Troll100")
	})
}
