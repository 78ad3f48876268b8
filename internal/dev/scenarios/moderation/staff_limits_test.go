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
			r.Want(strings.ToLower(r.Console("mute Alex "+slip)), "nothing was done")
		}
		r.WantNo(r.Console("mutelist"), "Alex")
		r.Want(r.Console("mute Alex forever spammed for 10 minutes"), "for ever")
	})
}

func TestOnlyThoseWhoMayPardonMayShortenABan(t *testing.T) {
	const junior = "junior: {inherits: moderator, permissions: [-contesthall.pardon], "
	config := strings.Replace(staff, "helper: {", junior, 1)
	servertest.Run(t, testclient.Protocols()[0], config, func(r *servertest.Rig) {
		r.Start()
		junior := r.Join("Helper")
		r.Console("ban Griefer 1h")
		r.Want(junior.Do("/ban Griefer 1s"), "sooner")
		r.Want(junior.Do("/ban Griefer 2d"), "2d")
		r.Want(r.Join("Mod").Do("/ban Griefer 1m"), "1m")
	})
}

func TestStaffCannotReadOrCloseAReportAboutThemselves(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		mod, helper := r.Join("Mod"), r.Join("Helper")
		r.Join("Alex").Do("/report Mod is unfair")
		r.Want(helper.Transcript(), "is unfair")
		mod.Do("/reports")
		mod.Do("/history Mod")
		mod.Do("/reports close 1")
		r.WantNo(mod.Transcript(), "unfair", "Alex")
		r.Want(helper.Do("/reports"), "is unfair")
		helper.Do("/reports close 1")
		r.WantNo(helper.Do("/reports"), "is unfair")
	})
}

func TestAWordThatIsNoNameCanBePardonedButNotBanned(t *testing.T) {
	onServer(t, "", func(r *servertest.Rig) {
		r.Want(r.Console("ban some.name"), "is not a player")
		r.Want(r.Console("pardon some.name"), "not banned")
		r.WantNo(r.Console("deop <script>"), "is not a player")
	})
}
