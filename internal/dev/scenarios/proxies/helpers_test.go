package proxies

import (
	"encoding/binary"
	"hash/crc32"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

const secret = "correct horse"

// behindVelocity runs a scenario on a started server.
func behindVelocity(t *testing.T, config string, scenario func(*servertest.Rig)) {
	t.Helper()
	t.Parallel()
	config = "server: {auth: velocity, velocity-secret-file: secret}\n" + config
	servertest.Run(t, 0, config, func(r *servertest.Rig) {
		r.Write("secret", secret)
		r.Start()
		scenario(r)
	})
}

// xboxID is a UUID as Floodgate makes them.
func xboxID(name string) (id uuid.UUID) {
	binary.BigEndian.PutUint32(id[12:], crc32.ChecksumIEEE([]byte(name)))
	return id
}

func tryJoin(r *servertest.Rig, name string, id uuid.UUID) (*servertest.Player, error) {
	const geyserProtocol = 776
	return r.TryJoin(testclient.Options{
		Protocol: geyserProtocol, Name: name, UUID: id, Quiet: true, Velocity: &testclient.Forwarding{Secret: secret},
	}, testclient.Link{})
}

func onBedrock(r *servertest.Rig, name string) *servertest.Player {
	r.T.Helper()
	p, err := tryJoin(r, name, xboxID(name))
	r.Must(err)
	return p
}

func onJava(r *servertest.Rig, name string) *servertest.Player {
	r.T.Helper()
	p, err := tryJoin(r, name, uuid.New())
	r.Must(err)
	return p
}

// hall is the config of a hall with one short round, and any more lines.
func hall(more ...string) string {
	return "halls:\n  main:\n    rounds: 1\n" +
		"    phases: {introduction: 1s, presentation: 1s, turn: 250ms, judging: 1s, results: 2s}\n    " +
		strings.Join(more, "\n    ") + "\n"
}

// enter takes players through a Cool contest's appeal.
func enter(players ...*servertest.Player) {
	for _, p := range players {
		p.Command("/contest join cool")
		p.Hears("You entered")
	}
	for _, p := range players {
		p.Command("/contest start")
	}
	servertest.PickMoves(players...)
}

// wantNoBoard watches a player for a while.
func wantNoBoard(r *servertest.Rig, p *servertest.Player, span time.Duration) {
	r.T.Helper()
	for range span / time.Second {
		if r.Pass(time.Second); p.Seated() || strings.Contains(p.Signs(), "Press") {
			r.T.Fatalf("%s is at a board, or is shown one: %s", p.Name, p.Signs())
		}
	}
}
