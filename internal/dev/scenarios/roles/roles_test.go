package roles

import (
	"database/sql"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

func scenario(t *testing.T, config string, play func(*servertest.Rig)) {
	servertest.Run(t, 0, "lobby.music: none\n"+config, func(r *servertest.Rig) {
		r.Start()
		play(r)
	})
}

// mayUse checks the client's command tree.
func mayUse(r *servertest.Rig, p *servertest.Player, command string, want bool) {
	r.T.Helper()
	if got := p.CommandTree().Child(command) != nil; got != want {
		r.T.Errorf("%s has /%s: %t, want %t", p.Name, command, got, want)
	}
}

func removed(r *servertest.Rig, p *servertest.Player, want bool) {
	r.T.Helper()
	if reason, got := p.Disconnected(); got != want || got && !strings.Contains(reason, "invited") {
		r.T.Errorf("%s was removed: %t (%s), want %t", p.Name, got, reason, want)
	}
}

func TestTheManualsRoles(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/run/staff.md")
	if err != nil {
		t.Fatal(err)
	}
	sample := regexp.MustCompile("(?s)```yaml\r?\n(.*?)```").FindSubmatch(page)[1]
	scenario(t, string(sample), func(r *servertest.Rig) {
		alex, bo := r.Join("Alex"), r.Join("Bo")
		r.Want(alex.Do("/help"), "/hall where", "/contest join", "/leave queue", "/role info", "full or busy")
		r.Want(alex.Do("/hall reload"), "You may not use /hall reload", "contesthall.hall.reload")
		r.Want(bo.Do("/replay"), "You may not use /replay")
		if help := bo.Do("/help"); regexp.MustCompile(`/hall|/role|/replay|/points give|busy`).MatchString(help) {
			t.Errorf("a player's help is:\n%s", help)
		}

		r.Want(r.Console("role give bo trainee"), "Bo now has the role trainee")
		bo.Hears("Bo now has the role trainee")
		mayUse(r, bo, "hall", true)
		mayUse(r, bo, "ban", false)
		r.Stop()
		r.Start()
		r.Want(r.Console("role list trainee"), "given to: Bo", "contesthall.hall.info")
		r.Want(r.Console("role info Bo"), "player, trainee")
		bo = r.Join("Bo")
		mayUse(r, bo, "hall", true)
		r.Want(r.Console("role take Bo trainee"), "no longer has")
		mayUse(r, bo, "hall", false)
		r.Want(r.Console("role take Alex moderator"), "Nothing was changed", "the config still names Alex")

		r.Console("role give Bo gold")
		r.Write("halls.yml", "")
		r.Console("hall reload")
		r.Want(r.Console("role take Bo gold"), "Bo no longer has the role gold")
		r.ExpectErrors = true
		r.Write("halls.yml", "roles.helper: [contesthall.kcik]")
		r.Want(r.Console("hall reload"), "Nothing was changed", `did you mean "contesthall.kick"?`)
	})
}

func TestMistypedAndImpossibleNames(t *testing.T) {
	scenario(t, "", func(r *servertest.Rig) {
		r.Join("Steve").Quit()
		for _, word := range []string{
			"<script>", `""`, "@a", "*", "Ada,Bo", "Seventeen_letters", uuid.Nil.String(), uuid.Max.String(),
			"<" + uuid.NewString() + ">",
		} {
			for _, command := range []string{"op %s", "allow %s", "role give %s helper", "points give %s 1"} {
				r.Want(r.Console(fmt.Sprintf(command, word)), "is not a player")
			}
		}
		r.Want(r.Console("role list admin"), "given to: nobody")
		for _, word := range []string{".Bedrock_Bo", "00000000-0000-0000-0009-01f64f65c7c3", uuid.NewString()} {
			r.Want(r.Console("vip "+word), "is now a VIP", "has joined yet")
		}
		r.Want(r.Console("op Stevee"), "nobody called Stevee has joined yet", "Did you mean Steve?")
		for _, line := range []string{"deop Dteve", "role info Dteve", "points give Dteve 1"} {
			r.Want(r.Console(line), "Nobody called Dteve", "Did you mean Steve?")
		}
		r.Want(r.Console("deop Steve"), "Nothing was changed")
		r.Want(r.Console("role give Steve moderater"), "Did you mean moderator?")
		if reply := r.Console("op steve"); strings.Contains(reply, "joined yet") {
			t.Errorf("a known name gives %q", reply)
		}
		mayUse(r, r.Join("Stevee"), "stop", true)
	})
}

func TestNobodyGrantsMoreThanTheyHave(t *testing.T) {
	const config = `
server.admins: [Boss]
roles:
  lead: {inherits: moderator, players: Lea, permissions: [contesthall.role.*, contesthall.op, contesthall.vip]}
  builder: {players: Bea, permissions: [contesthall.minigame]}
  probation: [-contesthall.role.info]
`
	scenario(t, config, func(r *servertest.Rig) {
		r.Join("Boss").Quit()
		lea, bo := r.Join("Lea"), r.Join("Bo")
		for _, test := range [][2]string{
			{"/op Lea", "Only an admin"},
			{"/role give Lea admin", "Only an admin"},
			{"/role give Lea builder", "contesthall.minigame, which you lack"},
			{"/vip Bo", "contesthall.perk.games, which you lack"},
			{"/role give Boss probation", "You cannot do that to Boss"},
			{"/role give Bea probation", "You cannot do that to Bea"},
			{"/role give Bo moderator", "Bo now has the role moderator"},
			{"/role give Lea probation", "Lea now has the role probation"},
			{"/role take Lea probation", "contesthall.role.info, which you lack"},
			{"/role take Bo helper", "You cannot do that to Bo"},
		} {
			r.Pass(time.Second)
			r.Want(lea.Do(test[0]), test[1])
		}
		mayUse(r, bo, "role", true)
		mayUse(r, lea, "minigame", false)
	})
}

func TestHallsAndGamesAskForPermissions(t *testing.T) {
	const config = `
halls: {gold: {permission: halls.gold}, main: {}}
games: {sort: {permission: games.sort}, math: {vip-only: true}}
roles:
  gold: [halls.gold, games.sort, contesthall.perk.games]
  benched: [-contesthall.play, -contesthall.contest.join]
`
	scenario(t, config, func(r *servertest.Rig) {
		ada, bo := r.Join("Ada"), r.Join("Bo")
		ada.Do("/contest")
		menu := ada.Opens("contest")
		hall := menu.Items[menu.Slot("Gold")]
		r.Want(hall.Type+strings.Join(hall.Lore, " "), "iron_bars", "only for admin, gold")
		r.Want(ada.Do("/contest join gold"), "Gold is locked for you", "admin, gold")
		r.Want(ada.Do("/play sort"), "Sort is locked for you")

		r.Console("role give Bo gold")
		bo.Do("/play math")
		bo.Do("/leave")
		bo.Do("/contest join gold")
		r.Want(ada.Do("/contest join Bo"), "locked for you")
		ada.Do("/contest join")
		r.Want(r.Console("contest list"), "Gold", "Main Hall")
		if strings.Contains(bo.Transcript(), "VIPs only") {
			t.Error("the perk's permission does not open a VIP's game")
		}

		cy := r.Join("Cy")
		cy.Do("/play")
		r.Console("role give Cy benched")
		cy.Choose("Pick a game", "Merge")
		cy.Hears("You may not use /play")
		cy.Do("/contest")
		cy.Choose("contest", "Cute")
		cy.Hears("You may not use /contest join")
	})
}

func TestAReloadRemovesThoseNoLongerAllowed(t *testing.T) {
	scenario(t, "server.allow-list: [Ada, Bo, Cy, Di]", func(r *servertest.Rig) {
		ada, bo, cy, di := r.Join("Ada"), r.Join("Bo"), r.Join("Cy"), r.Join("Di")
		r.Console("allow Cy")
		r.Console("role give Di helper")
		r.Write("halls.yml", "server.allow-list: [Ada]")
		r.Console("hall reload")
		for p, want := range map[*servertest.Player]bool{ada: false, bo: true, cy: false, di: false} {
			removed(r, p, want)
		}
		r.Console("role take Di helper")
		removed(r, di, true)
	})
}

func TestARoleFromAnotherServerReachesAPlayerWhoIsOnline(t *testing.T) {
	scenario(t, "", func(r *servertest.Rig) {
		ada := r.Join("Ada")
		other, err := sql.Open("sqlite", filepath.Join(r.Options.Data, "contesthall.db"))
		r.Must(err)
		defer other.Close()
		const give = `INSERT INTO marks SELECT id, 'role:moderator', name, '', 'console' FROM players`
		for _, statement := range []string{give, `DELETE FROM marks`} {
			_, err = other.Exec(statement)
			r.Must(err)
			r.Pass(time.Minute + time.Second)
			mayUse(r, ada, "role", statement == give)
		}
	})
}

func TestRolesAndTheAllowListFollowTheAccount(t *testing.T) {
	var account atomic.Pointer[uuid.UUID]
	mojang := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		w.Header().Set("Connection", "close")
		fmt.Fprintf(w, `{"id":"%x","name":%q}`, account.Load()[:], request.URL.Query().Get("username"))
	}))
	defer mojang.Close()
	server := "server: {auth: online, session-server: '" + mojang.URL + "', "
	config := server + "admins: Boss, allow-list: [Ada]}\nroles.moderator.players: Mo"
	scenario(t, config, func(r *servertest.Rig) {
		try := func(name string, id uuid.UUID) (*servertest.Player, error) {
			account.Store(&id)
			options := testclient.Options{Name: name, Quiet: true, Authenticate: func(string) error { return nil }}
			return r.TryJoin(options, testclient.Link{})
		}
		join := func(name string, id uuid.UUID) *servertest.Player {
			p, err := try(name, id)
			r.Must(err)
			return p
		}
		r.Console("role give Cy moderator")
		ids := map[string]uuid.UUID{"Boss": uuid.New(), "Ada": uuid.New(), "Mo": uuid.New(), "Cy": uuid.New()}
		for name, id := range ids {
			join(name, id)
		}
		r.Stop()
		r.Start()
		renamed := map[string]*servertest.Player{}
		for name, id := range ids {
			if _, err := try(name, uuid.New()); err == nil || !strings.Contains(err.Error(), "invited") {
				t.Errorf("whoever takes the name %s gets %v", name, err)
			}
			renamed[name] = join("New"+name, id)
			mayUse(r, renamed[name], "role", name != "Ada")
			mayUse(r, renamed[name], "stop", name == "Boss")
		}
		r.Want(r.Console("deop NewBoss"), "the config still names NewBoss")

		// Ada's old name was tied to her for the allow-list alone.
		r.Write("halls.yml", server+"admins: Ada, allow-list: [Ada]}")
		r.Console("hall reload")
		mayUse(r, renamed["Ada"], "stop", false)
		for name, p := range renamed {
			removed(r, p, name == "Boss" || name == "Mo")
		}
	})
}
