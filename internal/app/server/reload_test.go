package server_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/app/server"
	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/minigames/all"
)

func TestReloadIsAllOrNothing(t *testing.T) {
	const admin = "server: {admins: Boss}\n"
	servertest.OnSomeVersions(t, admin, func(r *servertest.Rig) {
		r.ExpectErrors = true
		boss := r.Join("Boss")
		place := boss.Player().Position
		place.X++
		boss.MoveTo(place)
		entities := len(boss.Entities())

		broken := admin + "halls:\n  gold:\n    rouds: 2\n    minigames: {rhythm: {nbs-file: gone.nbs}}\n"
		r.Write("halls.yml", broken)
		contains(r.T, boss.Do("/hall reload"), "halls.yml:4", "rounds", "halls.yml:5", "gone.nbs",
			"Nothing was changed. Faults to mend: 2")
		contains(r.T, boss.Do("/hall list"), "Main Hall")
		if saved, _ := os.ReadFile(r.Options.Config); string(saved) != broken {
			r.T.Error("the admin's file was rewritten")
		}

		r.Write("halls.yml",
			"server: {admins: Boss, listen: '127.0.0.1:25570'}\nhalls: {gold: {display-name: Gold Hall}}\n")
		for range 3 {
			contains(r.T, boss.Do("/hall reload"), "was reloaded", "need a restart: server.listen")
		}
		if listed := boss.Do("/hall list"); !strings.Contains(listed, "Gold Hall") || strings.Count(listed, "\n") != 1 {
			r.T.Errorf("the halls are:\n%s", listed)
		}
		if len(boss.Entities()) != entities || boss.Player().Position != place {
			r.T.Errorf("Boss has %d entities at %v, and had %d at %v", len(boss.Entities()), boss.Player().Position,
				entities, place)
		}

		r.Write("halls.yml", "")
		r.Reload()
		if r.Pass(time.Second); isAdmin(boss) {
			r.T.Error("Boss is still an admin")
		}
	})
}

func TestWordsFollowTheLocaleAndTheAdminsFiles(t *testing.T) {
	servertest.OnSomeVersions(t, "", func(r *servertest.Rig) {
		r.Write("messages/en.yml", `leave.nothing: "&aStay a while"`)
		r.Write("messages/fr.yml", `lobby.welcome: "Salut {player} !"`)
		contains(r.T, r.Console("hall reload"), "was reloaded")
		for locale, want := range map[string][2]string{
			"es_mx": {"¡Hola, P_es_mx!", "Ya estás"}, "fr_ca": {"Salut P_fr_ca !", "Stay a while"},
			"de_de": {"Welcome, P_de_de!", "Stay a while"},
		} {
			p, err := r.TryJoin(testclient.Options{Name: "P_" + locale, Locale: locale, Quiet: true}, testclient.Link{})
			r.Must(err)
			p.Hears(want[0])
			contains(r.T, p.Do("/leave"), want[1])
		}
	})
}

func TestOwnBuildsReplaceTheLobbyAndAHall(t *testing.T) {
	schematic, err := os.ReadFile("../../engine/world/testdata/yard-v2.schem")
	if err != nil {
		t.Fatal(err)
	}
	servertest.OnSomeVersions(t, "server: {admins: Boss}", func(r *servertest.Rig) {
		r.ExpectErrors = true
		boss := r.Join("Boss")
		r.Write("yard.schem", string(schematic))
		r.Write("halls.yml", "server: {admins: Boss}\nlobby: {schematic: yard.schem, positions: {spawn: [900, 65, 0]}}")
		contains(r.T, boss.Do("/hall reload"), "halls.yml:2", "spawn", "Nothing was changed")

		builtIn := boss.Do("/hall where")
		r.Write("halls.yml",
			"server: {admins: Boss}\nlobby: {schematic: yard.schem}\nhalls: {main: {schematic: yard.schem, rounds: 1}}")
		contains(r.T, boss.Do("/hall reload"), "was reloaded")
		where := strings.TrimSpace(strings.TrimPrefix(boss.Do("/hall where"), "You are at "))
		if strings.Contains(builtIn, where) {
			r.T.Errorf("Boss is still at %s", where)
		}
		r.Must(boss.Err())
		r.Write("halls.yml",
			"server: {admins: Boss}\nlobby: {schematic: yard.schem, positions: {spawn: "+where+"}}\n"+
				"halls: {main: {schematic: yard.schem, rounds: 1}}")
		contains(r.T, boss.Do("/hall reload"), "was reloaded")
		boss.Do("/contest join")
		servertest.PickMoves(boss)
		boss.Hears("Minigame:")
		r.Must(boss.Err())
		boss.Hears("Final standings")
	})
}

// lineWaiter signals each log line that holds some words.
type lineWaiter struct {
	words string
	seen  chan struct{}
}

func (w lineWaiter) Write(line []byte) (int, error) {
	if strings.Contains(string(line), w.words) {
		w.seen <- struct{}{}
	}
	return len(line), nil
}

func TestWatchReloadsWhenAnEditorReplacesTheFile(t *testing.T) {
	dir := t.TempDir()
	config, log := filepath.Join(dir, "halls.yml"), lineWaiter{"the config was reloaded", make(chan struct{}, 8)}
	save := func(content string) {
		if err := os.WriteFile(config+"~", []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		if err := os.Rename(config+"~", config); err != nil {
			t.Fatal(err)
		}
	}
	save("server: {watch: yes}")
	s, err := server.Start(server.Options{
		Games: all.Games(), Config: config, Listen: "127.0.0.1:0", Demo: true, Log: log,
	})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	save("server: {watch: yes}\nhalls: {gold: {}}")
	<-log.seen
	s.Command("hall list", func(reply string) { contains(t, reply, "gold") })
}

func TestStartFailsWithOneClearMessage(t *testing.T) {
	dir := t.TempDir()
	config := filepath.Join(dir, "halls.yml")
	first, err := server.Start(server.Options{
		Games: all.Games(), Config: config, ConfigOptional: true, Listen: "127.0.0.1:0", Data: dir, Log: io.Discard,
	})
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	for want, options := range map[string]server.Options{
		"choose another address": {
			Config: config, ConfigOptional: true, Listen: first.Addr().String(), Demo: true,
		},
		"in use by another contesthall": {Config: config, ConfigOptional: true, Listen: "127.0.0.1:0", Data: dir},
		"--demo makes everyone an":      {Config: config, ConfigOptional: true, Listen: "0.0.0.0:0", Demo: true},
		"halls.yml":                     {Config: config},
	} {
		options.Games = all.Games()
		_, err := server.Start(options)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want one line with %q", err, want)
		}
	}
}

func TestAConfigThatGoesMissingIsNotReplacedByTheExample(t *testing.T) {
	servertest.Run(t, testclient.Protocols()[0], "halls: {gold: {}}", func(r *servertest.Rig) {
		r.ExpectErrors, r.Options.ConfigOptional = true, true
		r.Start()
		r.Must(os.Remove(r.Options.Config))
		contains(r.T, r.Console("hall reload"), "halls.yml", "Nothing was changed")
		contains(r.T, r.Console("hall list"), "gold")
	})
}

func TestReloadAppliesTheRetention(t *testing.T) {
	for retention, kept := range map[string]bool{"forever": true, "1h": false} {
		servertest.Run(t, testclient.Protocols()[0], "storage: {replay-retention: 2h}", func(r *servertest.Rig) {
			old, last := storetest.Win(storetest.Player("Ada")), storetest.Win(storetest.Player("Ada"))
			old.Kind, old.Finished = store.TestRun, time.Now().Add(-90*time.Minute)
			if kept {
				old.Finished = time.Now().Add(-3 * time.Hour)
			}
			records := storetest.Open(r.T, store.Options{Dir: r.Options.Data})
			storetest.Apply(r.T, records, old.Finished, store.Change{Run: &old})
			storetest.Apply(r.T, records, time.Now(), store.Change{Run: &last})
			r.Must(records.Close())

			r.Start()
			r.Write("halls.yml", "storage: {replay-retention: "+retention+"}")
			r.Console("hall reload")
			r.Pass(2 * time.Minute)
			if runs := r.History().Runs; runs[1].Replayable != kept {
				r.T.Errorf("with %s: %+v", retention, runs[1])
			}
		})
	}
}
