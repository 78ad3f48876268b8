package moderation_test

import (
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/storetest"
)

const poll = 2500 * time.Millisecond

func TestSanctionsAndReportsCrossToAnotherServer(t *testing.T) {
	onServer(t, "storage: {url: '"+storetest.PostgresURL(t)+"'}", func(here *servertest.Rig) {
		there := &servertest.Rig{T: here.T, Protocol: here.Protocol, Options: here.Options}
		there.Options.Data += "-2"
		there.Start()
		defer there.Stop()
		mod, helper, ada, troll := here.Join("Mod"), there.Join("Helper"), there.Join("Ada"), there.Join("Troll")
		ada.Do("/report Troll spam")
		mod.Do("/warn Troll stop it")
		mod.Do("/mute Troll 1h")
		here.Pass(poll)
		here.Want(mod.Transcript(), "[Report] Ada about Troll: spam")
		here.Want(troll.Transcript(), "stop it")
		here.Want(say(there, troll, "boo"), "You are muted")
		mod.Do("/ban Troll 1d enough")
		here.Pass(poll)
		here.Want(kicked(troll), "banned", "enough")
		if strings.Count(helper.Transcript(), "[Report]") != 1 || strings.Count(troll.Transcript(), "stop it") != 1 {
			here.T.Errorf("want one report and one warning:\n%s%s", helper.Transcript(), troll.Transcript())
		}

		// A login does not wait for the poll.
		for range 3 {
			mod.Do("/unban Troll")
			there.Join("Troll").Quit()
			mod.Do("/ban Troll again")
			here.Want(refusal(there, "Troll"), "again")
		}
	})
}

func TestSanctionsWorkWhileTheDatabaseIsAway(t *testing.T) {
	proxy := storetest.NewProxy(t, storetest.PostgresURL(t))
	onServer(t, "storage: {url: '"+proxy.URL+"'}", func(r *servertest.Rig) {
		r.ExpectErrors = true
		mod, loud := r.Join("Mod"), r.Join("Loud")
		r.Join("Troll").Quit()
		proxy.SetReachable(false)
		r.Want(mod.Do("/mute Loud 1h"), "Loud is muted", "The database is away")
		r.Want(say(r, loud, "boo"), "You are muted")
		r.Want(mod.Do("/ban Troll 1h left in a hurry"), "Troll is banned")
		restart(r)
		r.Want(refusal(r, "Troll"), "left in a hurry")
		r.Join("Loud").Hears("You are muted")
		proxy.SetReachable(true)
		r.Pass(10 * time.Second)
		r.Want(r.Console("history Troll"), "Banned (1h) by Mod. left in a hurry [in force]")
		r.Want(r.Console("stafflog Mod"), "/mute Loud 1h")
		r.Want(refusal(r, "Troll"), "left in a hurry")
	})
}
