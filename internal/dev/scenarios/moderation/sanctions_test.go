package moderation_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
)

func TestAMuteHoldsAfterARestartAndRunsOut(t *testing.T) {
	servertest.OnSomeVersions(t, staff, func(r *servertest.Rig) {
		helper, troll := r.Join("Helper"), r.Join("Troll")
		r.Want(helper.Do("/mute troll 10m &cspam {player}"), "Troll is muted", "for 10m, until 2000-01-01 00:10 UTC")
		troll.Hears("You are muted for 10m, until 2000-01-01 00:10 UTC. &cspam {player}")
		restart(r)
		helper, troll = r.Join("Helper"), r.Join("Troll")
		troll.Hears("You are muted")
		r.Want(say(r, troll, "one"), "You are muted")
		for _, line := range []string{"/msg Helper two", "/w Helper two", "/report Helper three"} {
			r.Want(troll.Do(line), "You are muted")
		}
		r.WantNo(helper.Transcript(), "Troll")
		r.Want(helper.Do("/mutelist"), "Muted: 1", "Troll for 9m", "by Helper")
		r.Stop()
		r.Pass(10 * time.Minute)
		r.Start()
		r.Want(say(r, r.Join("Troll"), "sorry"), "<Troll> sorry")
	})
}

func TestBansEndByThemselvesOrByAPardon(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		mod, troll := r.Join("Mod"), r.Join("Troll")
		mod.Do("/ban Troll 30s")
		r.Want(kicked(troll), "banned", "for 30s")
		r.Want(mod.Do("/ban Stranger 3rd offence"), "for ever", "Stranger")
		restart(r)
		r.Want(refusal(r, "Troll"), "banned", "until 2000-01-01 00:00 UTC")
		r.Want(refusal(r, "Stranger"), "3rd offence")
		r.Want(r.Console("banlist"), "Banned: 2", "for ever, by Mod. 3rd offence")
		r.Pass(30 * time.Second)
		r.Join("Troll")
		r.Want(r.Console("unban Troll"), "not banned")
		r.Want(r.Console("unban Strangr"), "not banned", "Did you mean Stranger")
		r.Want(r.Console("unban Stranger"), "may join again")
		r.Join("Stranger")
		r.Want(r.Console("history stranger"), "Banned (for ever) by Mod. 3rd offence [ended by console]")
	})
}

func TestDurationsAreReadOrRefused(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		for _, word := range []string{
			"10", "10 minutes", "1x", "0s", "-1h", "1h-5m", "1mo", "1M", "1y", "h1", "1h,", "99999999999d",
			"500ms", "１h", "t:1h",
		} {
			r.Want(r.Console("ban Troll "+word+" spam"), "is not a length of time")
		}
		r.Want(r.Console("ban Troll spam 1h"), `Put "1h" straight after the name`)
		r.Want(r.Console("banlist"), "Banned: 0")
		for words, want := range map[string]string{
			"30s": "for 30s,", "2H x": "for 2h,", "7d": "for 7d,", "1d12h": "for 1d 12h,", "2w": "for 14d,",
			"1.5h": "for 1h 30m,", "forever 1v1 for 1h": "for ever", "spam": "for ever",
		} {
			r.Want(r.Console("mute Troll "+words), want)
		}
		r.Want(r.Console("mutelist"), "Muted: 1")
	})
}

func TestNobodySanctionsThemselvesOrThoseAbove(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		owner, mod, helper := r.Join("Owner"), r.Join("Mod"), r.Join("Helper")
		r.Want(owner.Do("/ban Owner"), "yourself")
		helper.Do("/mute Mod")
		for _, line := range []string{"/ban Owner", "/kick Owner", "/mute Owner", "/warn Owner no"} {
			mod.Do(line)
		}
		owner.Quit()
		mod.Do("/ban Owner")
		r.Want(r.Console("history Owner")+r.Console("history Mod"), "Owner: sanctions: 0", "Mod: sanctions: 0")
		mod.Do("/mute Helper 1h")
		r.Want(helper.Do("/unmute Helper"), "yourself")
		r.Want(helper.Do("/mute Helper 1s"), "yourself")
		mod.Do("/unmute Helper")
		helper.Hears("You may speak again")
		r.Want(r.Console("ban Owner"), "Owner is an admin", "/pardon Owner")
	})
}

func TestWarningsWaitAndTheHistoryAndTheLogKeepEverything(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		mod, troll := r.Join("Mod"), r.Join("Troll")
		mod.Do("/warn Troll be kind")
		troll.Hears("A warning from the staff: be kind")
		mod.Do("/kick Troll cool off")
		r.Want(mod.Do("/warn Troll last chance"), "next online")
		r.Want(mod.Do("/history Troll"), "last chance [not seen yet]")
		restart(r)
		troll = r.Join("Troll")
		r.Want(troll.Transcript(), "last chance")
		r.WantNo(troll.Transcript(), "be kind")
		troll.Do("/list")
		troll.Do("/ban Mod")
		troll.Quit()
		r.WantNo(r.Join("Troll").Transcript(), "last chance")
		r.Want(r.Console("history Troll"), "sanctions: 3", "Warned by Mod. be kind\n", "Kicked by Mod. cool off\n")

		r.Want(r.Console("stafflog mod"), "Mod /warn Troll be kind", "Mod /kick Troll cool off")
		for i := range 6 {
			r.Console(fmt.Sprint("say number ", i))
		}
		r.Want(r.Console("stafflog"), "console /say number 5", "Next page: /stafflog 2")
		older := r.Console("stafflog 2")
		r.Want(older, "console /history Troll", "Mod /warn Troll be kind")
		r.WantNo(older, "/list", "/ban", "More")
		r.WantNo(r.Console("stafflog console 2"), "/warn")
	})
}
