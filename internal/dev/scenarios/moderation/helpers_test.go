package moderation_test

import (
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

const staff = "server: {admins: Owner}\nroles: {moderator: {players: Mod}, helper: {players: Helper}}\n"

// onServer runs a scenario on a server with an owner, a moderator and a helper, and this much more config.
func onServer(t *testing.T, config string, scenario func(*servertest.Rig)) {
	t.Helper()
	protocols := testclient.Protocols()
	servertest.Run(t, protocols[len(protocols)-1], staff+config, func(r *servertest.Rig) {
		r.Start()
		scenario(r)
	})
}

func restart(r *servertest.Rig) {
	r.Stop()
	r.Start()
}

// say sends a line of chat, and returns the chat that its sender got meanwhile.
func say(r *servertest.Rig, p *servertest.Player, words string) string {
	before := len(p.Transcript())
	p.Say(words)
	r.Pass(250 * time.Millisecond)
	return p.Transcript()[before:]
}

// refusal is why a login failed, or empty if it did not.
func refusal(r *servertest.Rig, name string) string {
	r.T.Helper()
	_, err := r.TryJoin(testclient.Options{Name: name, Quiet: true}, testclient.Link{})
	if err == nil {
		return ""
	}
	return err.Error()
}

func kicked(p *servertest.Player) string {
	reason, _ := p.Disconnected()
	return reason
}
