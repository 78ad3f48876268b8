package server_test

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/app/server"
	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/minigames/all"
)

// withPage starts a server whose page is on in-memory connections.
func withPage(t *testing.T, scenario func(r *servertest.Rig, dial func() net.Conn)) {
	servertest.Run(t, testclient.Protocols()[0], "web: {listen: 8080}", func(r *servertest.Rig) {
		listener := testclient.NewListener()
		r.Options.WebListener = listener
		r.Start()
		scenario(r, func() net.Conn { return listener.Dial(testclient.Link{}) })
	})
}

func TestThePageShowsTheRunningServer(t *testing.T) {
	withPage(t, func(r *servertest.Rig, dial func() net.Conn) {
		client := http.Client{
			Transport: &http.Transport{
				DialContext: func(context.Context, string, string) (net.Conn, error) { return dial(), nil },
			},
		}
		expect := func(path, want string) {
			response, err := client.Get("http://127.0.0.1" + path)
			r.Must(err)
			defer response.Body.Close()
			if body, _ := io.ReadAll(response.Body); !strings.Contains(string(body), want) {
				r.T.Errorf("%s lacks %s: %s", path, want, body)
			}
		}
		r.Join("Ann").Do("contest join main cute")
		r.Pass(time.Second)
		expect("/api/live", `"category":"cute","rank":"normal","phase":"registration"`)
		expect("/api/live", `"online":["Ann"]`)
		expect("/", `href="players/Ann"`)
		expect("/api/players/ann", `"name":"Ann"`)
		expect("/metrics", "contesthall_players 1\n")
	})
}

func TestThePageDropsIdleAndSurplusConnections(t *testing.T) {
	withPage(t, func(r *servertest.Rig, dial func() net.Conn) {
		lifetime := func(conn net.Conn) time.Duration {
			start := time.Now()
			_, _ = io.Copy(io.Discard, conn)
			return time.Since(start)
		}
		var idle net.Conn
		for range 256 {
			idle = dial()
		}
		if surplus, silent := lifetime(dial()), lifetime(idle); surplus != 0 || silent != 5*time.Second {
			r.T.Errorf("a surplus connection lasts %v, and a silent one %v", surplus, silent)
		}
	})
}

func TestThePagesAddressIsCheckedAtStart(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for address, want := range map[string]string{taken.Addr().String(): "choose another address with web.listen",
		"0.0.0.0:8080": "--demo stays on this machine"} {
		path := filepath.Join(t.TempDir(), "halls.yml")
		if err := os.WriteFile(path, []byte("web: {listen: '"+address+"'}"), 0o600); err != nil {
			t.Fatal(err)
		}
		options := server.Options{Games: all.Games(), Config: path, Demo: true, Listener: testclient.NewListener()}
		if address != taken.Addr().String() {
			options.WebListener = testclient.NewListener() // Even if the check fails, nothing public is opened.
		}
		started, err := server.Start(options)
		if err == nil {
			t.Fatal(errors.Join(errors.New("it started on "+address), started.Close()))
		}
		message := err.Error()
		if !strings.Contains(message, want) || !strings.Contains(message, address) || strings.Contains(message, "\n") {
			t.Errorf("%s: %v", address, err)
		}
	}
}
