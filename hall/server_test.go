package hall_test

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/hall"
	"github.com/contesthall/contesthall/internal/dev/scenarios/gamelist"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/minigames/all"
)

// options are for a server on loopback, in a folder of its own.
func options(t *testing.T, config string) hall.Options {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, "halls.yml")
	if err := os.WriteFile(path, []byte(config), 0o644); err != nil {
		t.Fatal(err)
	}
	return hall.Options{Config: path, Data: filepath.Join(dir, "data"), Listen: "127.0.0.1:0", Log: io.Discard}
}

func start(ctx context.Context, t *testing.T, options hall.Options) *hall.Server {
	t.Helper()
	server, err := hall.Start(ctx, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := server.Close(); err != nil {
			t.Error(err)
		}
	})
	return server
}

func join(t *testing.T, server *hall.Server, name string) *testclient.Client {
	t.Helper()
	conn, err := net.Dial("tcp", server.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	client, err := testclient.Join(conn, testclient.Options{Protocol: testclient.Protocols()[0], Name: name})
	if err == nil {
		t.Cleanup(func() { client.Close() })
		err = client.AwaitWorld()
	}
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func TestASubscriberHearsOfAContestOnItsOwnServer(t *testing.T) {
	const instant = `
halls:
  main:
    rounds: 1
    contestants: {min: 1, max: 1}
    minigames: {selection-mode: disabled}
    phases: {introduction: 0s, presentation: 0s, turn: 0s, judging: 0s, results: 0s}
`
	server, other := start(t.Context(), t, options(t, instant)), start(t.Context(), t, options(t, instant))
	heard := make(chan hall.Event, 1)
	server.Subscribe(func(hall.Event) { panic("a fault in a subscriber") })
	server.Subscribe(func(event hall.Event) { heard <- event })
	server.Subscribe(func(hall.Event) { t.Error("a cancelled subscriber was called") })()
	other.Subscribe(func(hall.Event) { t.Error("another server's subscriber was called") })
	ada := join(t, server, "Ada")
	ada.Command("contest join")
	if err := ada.Await(time.Minute, func() bool { _, open := ada.Menu(); return open }); err != nil {
		t.Fatal(err)
	}
	ada.Command("contest move 1")
	if contest, ok := (<-heard).(hall.ContestDecided); !ok || contest.Standings[0].Player.Name != "Ada" {
		t.Errorf("got %+v", contest)
	}
}

func TestEachWayOfStoppingFreesTheDataFolder(t *testing.T) {
	folder := options(t, "server: {admins: Ada}")
	for way, stop := range map[string]func(*hall.Server, context.CancelFunc){
		"Close":   func(server *hall.Server, _ context.CancelFunc) { server.Close() },
		"context": func(_ *hall.Server, cancel context.CancelFunc) { cancel() },
		"/stop":   func(server *hall.Server, _ context.CancelFunc) { join(t, server, "Ada").Command("stop") },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		server := start(ctx, t, folder)
		if _, err := hall.Start(ctx, folder); err == nil || !strings.Contains(err.Error(), "in use") {
			t.Errorf("%s: a second server on the folder got %v", way, err)
		}
		stop(server, cancel)
		<-server.Done()
		cancel()
	}
	start(t.Context(), t, folder)
}

func TestStartSaysWhatIsWrong(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := hall.Start(ended, options(t, "")); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context gave %v", err)
	}
	missing, twice, reserved, changed := options(t, ""), options(t, ""), options(t, ""), options(t, "")
	changed.Games = all.Games()
	changed.Games[0].Icon = "aple"
	reserved.Games = append(all.Games(), gamelist.Copy("spot", "Points"))
	missing.Config += ".gone"
	twice.Games = append(all.Games(), all.Games()[0])
	for want, options := range map[string]hall.Options{
		"halls.yml.gone": missing, "already leads to": twice, "a word that commands use": reserved,
		`"aple" is no item`: changed, "halls.yml:2": options(t, "server:\n  max-players: lots"),
	} {
		if _, err := hall.Start(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
