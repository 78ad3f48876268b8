package rewards

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	mcnet "github.com/Tnze/go-mc/net"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func awaiting(templates ...string) (actions []Action) {
	for _, template := range templates {
		actions = append(actions, Action{Kind: RCON, Target: "main", Template: template, AwaitPlayer: true})
	}
	return actions
}

func listing(players ...store.Player) string {
	var entries []string
	for _, p := range players {
		entries = append(entries, fmt.Sprintf("%s (%s)", p.Name, p.ID))
	}
	return fmt.Sprintf("There are %d of a max of 500 players online: %s", len(players), strings.Join(entries, ", "))
}

func (m *mock) seat(players ...store.Player) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.players = players
}

// list answers as vanilla does, and reports false for any other command.
func (m *mock) list(conn *mcnet.RCONConn, command string) bool {
	m.mu.Lock()
	reply := listing(m.players...)
	m.mu.Unlock()
	if command == "minecraft:list uuids" {
		reply = "Unknown or incomplete command, see below for error" + command + "<--[HERE]"
	} else if command != "list uuids" {
		return false
	}
	for packet := range slices.Chunk([]byte(reply), 4096) {
		_ = conn.RespCmd(string(packet))
	}
	return true
}

func wantCommands(t *testing.T, requests []request, want ...string) {
	t.Helper()
	if !slices.EqualFunc(requests, want, func(r request, text string) bool { return r.text == text }) {
		t.Errorf("got %v, want %q", requests, want)
	}
}

func TestARewardWaitsForItsPlayerWithoutHoldingUpOthers(t *testing.T) {
	withMock(t, func(t *testing.T, m *mock) {
		var crowd []store.Player
		for i := range 200 {
			crowd = append(crowd, storetest.Player(fmt.Sprint("Ada", i)))
		}
		m.seat(crowd...)
		m.finishContest(awaiting("give {player} cake", "tell {player} hi"), ada())
		m.finishContest(command("eco give {player} 5"), ada())
		first := m.sender(targets()[:1])
		wantCommands(t, m.after(time.Minute, 1, store.Parked, store.Parked), "eco give Ada 5")
		if first.Close(); m.connections != 3 {
			t.Errorf("%d connections, want one for the command and one on either side of it", m.connections)
		}
		m.sender(targets()[:1])
		m.sender(targets()[:1])
		m.seat(append(crowd, store.Player{ID: ada().ID, Name: "Renamed"})...)
		wantCommands(t, m.after(time.Minute, 2), "give Renamed cake", "tell Renamed hi")
	})
}

func TestARefusedRewardWaitsAgainOnlyIfItsPlayerHasLeft(t *testing.T) {
	withMock(t, func(t *testing.T, m *mock) {
		underAnotherUUID := store.Player{ID: storetest.Player("other").ID, Name: "ADA"}
		m.replies = []string{justLeft, "No player was found"}
		m.seat(underAnotherUUID)
		m.finishContest(awaiting("give {player} cake"), ada())
		m.sender(targets()[:1])
		m.after(time.Minute, 1, store.Parked)
		m.seat(underAnotherUUID)
		wantCommands(t, m.after(time.Minute, 1, store.Failed), "give ADA cake")
	})
}

func TestAWaitOutlastsAnOutageAndEndsAfterThirtyDays(t *testing.T) {
	withMock(t, func(t *testing.T, m *mock) {
		m.down = true
		m.finishContest(awaiting("give {player} cake"), ada())
		time.Sleep(store.MaxParked - time.Minute)
		m.sender(targets()[:1])
		m.after(50*time.Second, 0, store.Parked)
		m.after(20*time.Second, 0, store.Failed)
		if log := m.log.String(); strings.Count(log, "cannot be asked") != 1 || !strings.Contains(log, "in time") {
			t.Errorf("the log is %s", log)
		}
	})
}

// go-mc's server, on a real socket, takes one connection at a time here.
func TestCommandsReachAnotherImplementationsServer(t *testing.T) {
	for _, database := range []string{"sqlite", "postgres"} {
		t.Run(database, func(t *testing.T) {
			options := store.Options{Dir: t.TempDir()}
			if database == "postgres" {
				options.URL = storetest.PostgresURL(t)
			}
			m := &mock{t: t, store: storetest.Open(t, options)}
			m.finishContest(awaiting("give {player} cake", "kit {player}", "boom {player}", "last"),
				ada(), storetest.Player("Bo"))
			address, commands, done := serveWithGoMC(t, map[string]string{
				"minecraft:list uuids": listing(ada()), "give Ada cake": "Gave 1 [Cake] to Ada",
				"kit Ada": "§cError:§4 That kit is empty.", "boom Ada": "Error executing: boom Ada (null)",
			})
			s := NewSender(m.store, Options{})
			s.SetTargets([]Target{{Kind: RCON, Name: "main", Address: address, Secret: secret}})
			select {
			case <-done:
			case <-time.After(time.Minute):
			}
			s.Close()
			got := fmt.Sprint(commands.Load())
			for _, q := range m.undelivered() {
				got += fmt.Sprint(", ", Describe(q), " ", q.State)
			}
			want := "4, kit Ada failed, boom Ada held, " +
				"give Bo cake parked, kit Bo parked, boom Bo parked, last parked"
			if got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
}

// serveWithGoMC counts the commands other than lists, and signals the one called last.
func serveWithGoMC(t *testing.T, replies map[string]string) (string, *atomic.Int32, <-chan struct{}) {
	listener, err := mcnet.ListenRCON("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	count, done := new(atomic.Int32), make(chan struct{}, 8)
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			for err = conn.AcceptLogin(secret); err == nil; {
				var command string
				if command, err = conn.AcceptCmd(); err != nil {
					break
				}
				if !strings.Contains(command, "list") {
					count.Add(1)
				}
				if err = conn.RespCmd(replies[command]); command == "last" {
					done <- struct{}{}
				}
			}
			conn.Close()
		}
	}()
	return listener.Addr().String(), count, done
}
