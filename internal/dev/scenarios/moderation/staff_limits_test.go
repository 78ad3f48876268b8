package moderation_test

import (
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

func TestATimeInTheReasonDoesNotMakeASanctionPermanent(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		r.Join("Alex")
		for _, slip := range []string{"for 10 minutes", "spam 2 days", "for 1h spamming", "for an hour", "por 3 días"} {
			has(r, strings.ToLower(r.Console("mute Alex "+slip)), "nothing was done")
		}
		lacks(r, r.Console("mutelist"), "Alex")
		has(r, r.Console("mute Alex forever spammed for 10 minutes"), "for ever")
	})
}

func TestOnlyThoseWhoMayPardonMayShortenABan(t *testing.T) {
	const junior = "junior: {inherits: moderator, permissions: [-contesthall.pardon], "
	config := strings.Replace(staff, "helper: {", junior, 1)
	servertest.Run(t, testclient.Protocols()[0], config, func(r *servertest.Rig) {
		r.Start()
		junior := r.Join("Helper")
		r.Console("ban Griefer 1h")
		has(r, junior.Do("/ban Griefer 1s"), "sooner")
		has(r, junior.Do("/ban Griefer 2d"), "2d")
		has(r, r.Join("Mod").Do("/ban Griefer 1m"), "1m")
	})
}

func TestStaffCannotReadOrCloseAReportAboutThemselves(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		mod, helper := r.Join("Mod"), r.Join("Helper")
		r.Join("Alex").Do("/report Mod is unfair")
		has(r, helper.Transcript(), "is unfair")
		mod.Do("/reports")
		mod.Do("/history Mod")
		mod.Do("/reports close 1")
		lacks(r, mod.Transcript(), "unfair", "Alex")
		has(r, helper.Do("/reports"), "is unfair")
		helper.Do("/reports close 1")
		lacks(r, helper.Do("/reports"), "is unfair")
	})
}

func TestAWordThatIsNoNameCanBePardonedButNotBanned(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		has(r, r.Console("ban some.name"), "is not a player")
		has(r, r.Console("pardon some.name"), "not banned")
		lacks(r, r.Console("deop <script>"), "is not a player")
	})
}
