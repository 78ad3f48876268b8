package server_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

func contains(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want it to hold %q", got, want)
		}
	}
}

// refusal is why a login failed, or empty if it did not.
func refusal(r *servertest.Rig, options testclient.Options) string {
	r.T.Helper()
	options.Quiet = true
	_, err := r.TryJoin(options, testclient.Link{})
	if refused, ok := errors.AsType[*testclient.Refusal](err); ok {
		return refused.Reason
	}
	r.Must(err)
	return ""
}

func kicked(p *servertest.Player) string {
	reason, _ := p.Disconnected()
	return reason
}

func isAdmin(p *servertest.Player) bool { return p.CommandTree().Child("minigame") != nil }

func TestAdminCommandsAreHiddenAndChecked(t *testing.T) {
	servertest.OnEveryVersion(t, "server: {admins: [Boss]}", func(r *servertest.Rig) {
		boss, ada := r.Join("boss"), r.Join("Ada")
		for _, command := range []string{"/op Ada", "/ban boss", "/stop", "/minigame wave", "/hall reload",
			"/points give Ada 5", "/contest cancel", "/rewards"} {
			if !boss.Parses(command) || ada.Parses(command) {
				r.T.Errorf("%s should be in the admin's tree alone", command)
			}
			reply := ada.Do(command)
			if !strings.HasPrefix(reply, "You may not use") {
				r.T.Errorf("%s from a player gives %q", command, reply)
			}
		}
		if offered, _ := ada.Complete("/points g"); len(offered.Matches) > 0 {
			r.T.Errorf("a player is offered %v", offered.Matches)
		}
		if help := ada.Do("/help"); strings.Contains(help, "/ban") || !strings.Contains(help, "/play [GAME]") {
			r.T.Errorf("a player's help is:\n%s", help)
		}
		contains(r.T, r.Console("op ada"), "is now an admin")
		contains(r.T, r.Console("deop boss"), "the config still names boss")
		r.Stop()
		r.Start()
		if ada = r.Join("Ada"); !isAdmin(ada) {
			r.T.Error("op did not outlast a restart")
		}
		if r.Console("deop Ada"); isAdmin(ada) {
			r.T.Error("deop left the commands in the tree")
		}
	})
}

func TestBansKicksAndTheAllowList(t *testing.T) {
	const config = "server: {admins: Boss, allow-list: {enabled: true, names: [Ada]}}"
	servertest.OnEveryVersion(t, config, func(r *servertest.Rig) {
		contains(r.T, refusal(r, testclient.Options{Name: "Bo"}), "invited")
		boss, ada := r.Join("Boss"), r.Join("Ada")
		boss.Do("/allow Bo")
		bo := r.Join("Bo")
		boss.Do("/kick bo too &cloud")
		contains(r.T, kicked(bo), "too &cloud")
		bo = r.Join("Bo")
		boss.Do("/allow Bo off")
		contains(r.T, kicked(bo), "invited")

		boss.Do("/ban Ada spoilers")
		contains(r.T, kicked(ada), "banned", "spoilers")
		r.Stop()
		r.Start()
		contains(r.T, refusal(r, testclient.Options{Name: "Ada"}), "banned", "spoilers")
		r.Console("pardon Ada")
		r.Join("Ada").Hears("Welcome")
	})
}

func TestAFullServerRefusesAllButAdminsAndSecondLogins(t *testing.T) {
	servertest.OnEveryVersion(t, "server: {max-players: 2, admins: Boss, motd: '&6Hello'}", func(r *servertest.Rig) {
		first, bo := r.Join("Ada"), r.Join("Bo")
		contains(r.T, refusal(r, testclient.Options{Name: "Cy"}), "full")
		r.Join("Ada").Hears("Welcome")
		contains(r.T, kicked(first), "somewhere else")
		r.Join("Boss")
		listed := bo.TabList()
		if len(slices.DeleteFunc(listed, func(e testclient.TabEntry) bool { return !e.Listed })) != 3 {
			r.T.Errorf("Bo's tab list is %v", bo.TabList())
		}
		status, err := testclient.Status(r.Dial(testclient.Link{}), r.Protocol)
		if r.Must(err); status.Online != 3 || status.Max != 2 || status.Description != "Hello" {
			r.T.Errorf("the server list shows %+v", status)
		}
	})
}

func TestLoginsAtOnceCannotPassTheLimitOrShutEachOtherOut(t *testing.T) {
	servertest.OnEveryVersion(t, "server: {max-players: 3}", func(r *servertest.Rig) {
		var in atomic.Int32
		var clients sync.WaitGroup
		for i := range 8 {
			clients.Go(func() {
				client, err := testclient.Join(r.Dial(testclient.Link{Delay: 30 * time.Millisecond}),
					testclient.Options{Protocol: r.Protocol, Name: fmt.Sprint("P", i), Quiet: true})
				if err != nil {
					return
				}
				defer client.Close()
				if client.AwaitWorld() == nil {
					in.Add(1)
				}
				<-client.Done()
			})
		}
		if r.Pass(5 * time.Second); in.Load() != 3 {
			r.T.Errorf("%d got in, want 3", in.Load())
		}
		r.Stop()
		clients.Wait()
	})
}

func TestOnlineAdminsAreBoundToTheirAccount(t *testing.T) {
	var account atomic.Pointer[uuid.UUID]
	mojang := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.URL.Path != "/session/minecraft/hasJoined" {
			http.NotFound(w, request)
			return
		}
		w.Header().Set("Connection", "close")
		fmt.Fprintf(w, `{"id":"%x","name":%q,"properties":[{"name":"textures","value":"skin","signature":"signed"}]}`,
			account.Load()[:], request.URL.Query().Get("username"))
	}))
	defer mojang.Close()
	for _, protocol := range servertest.Versions() {
		config := "server: {auth: online, admins: Boss, session-server: '" + mojang.URL + "'}"
		servertest.Run(t, protocol, config, func(r *servertest.Rig) {
			r.Start()
			join := func(name string, id uuid.UUID) *servertest.Player {
				account.Store(&id)
				p, err := r.TryJoin(testclient.Options{
					Name: name, Quiet: true, Authenticate: func(string) error { return nil },
				}, testclient.Link{})
				r.Must(err)
				return p
			}
			owner, stranger := uuid.New(), uuid.New()
			boss := join("Boss", owner)
			if !isAdmin(boss) {
				r.T.Error("the first Boss is no admin")
			}
			ownerWithSkin := func(e testclient.TabEntry) bool { return e.UUID == owner && len(e.Properties) == 1 }
			if seen := join("Ada", uuid.New()).TabList(); !slices.ContainsFunc(seen, ownerWithSkin) {
				r.T.Errorf("Ada does not see Boss's skin: %+v", seen)
			}
			boss.Close()
			r.Stop()
			r.Start()
			if isAdmin(join("Boss", stranger)) {
				r.T.Error("whoever takes the name Boss becomes an admin")
			}
			if !isAdmin(join("Boss", owner)) {
				r.T.Error("the first Boss is no longer an admin")
			}
		})
	}
}

func TestChatStaysText(t *testing.T) {
	servertest.OnEveryVersion(t, "", func(r *servertest.Rig) {
		ada, bo := r.Join("Ada"), r.Join("Bo")
		ada.Say("&chi {player} §k😀\x1b[2J")
		if line := bo.Hears("<Ada>"); line != "<Ada> &chi {player} k😀[2J" {
			r.T.Errorf("Bo read %q", line)
		}
		if heard, _ := bo.FindChat("<Ada>"); len(heard.Commands) > 0 || strings.Contains(r.Log(), "\x1b") {
			r.T.Errorf("chat carried a command %v, or a control code to the log", heard.Commands)
		}
	})
}

func TestTheConsole(t *testing.T) {
	servertest.Run(t, testclient.Protocols()[0], "", func(r *servertest.Rig) {
		r.Start()
		for line, want := range map[string]string{
			"help":                 "/points give PLAYER AMOUNT [NOTE]",
			"/hall list":           "main Main Hall (cool, beauty, cute, clever, tough): 0 running",
			"hall info":            "weight: 0.2 (20% of the total)",
			"hall info mian":       "Did you mean main?",
			"hall relod":           "Did you mean reload?",
			"op":                   "/op PLAYER",
			"play":                 "There is no command",
			"points give Nobody 5": "Nobody called Nobody",
			"points give Ada lots": `AMOUNT cannot be "lots"`,
			"points booster 2 1x":  "not a length of time",
			"kick Ada":             "Ada is not online",
			"top":                  "Nobody yet",
			"rewards resend x":     "No undelivered reward",
		} {
			contains(r.T, r.Console(line), want)
		}
		if from, matches := r.Complete("hall re"); from != 5 || !slices.Equal(matches, []string{"reload"}) {
			r.T.Errorf("completion gives %v from %d", matches, from)
		}
		r.Console("stop")
		<-r.Stopping()
	})
}
