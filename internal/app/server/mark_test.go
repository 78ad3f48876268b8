package server_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

const markedConfig = `# Our server
server: {admins: Boss}

lobby:
    schematic: yard.schem   # by Ana
halls:
    main:
        enabled: false
        schematic: yard.schem

    # Plain.
    side: {rounds: 1}
`

func inYard(t *testing.T, config string, scenario func(*servertest.Rig, *servertest.Player)) {
	schematic, err := os.ReadFile("../../engine/world/testdata/yard-v2.schem")
	if err != nil {
		t.Fatal(err)
	}
	servertest.Run(t, testclient.Protocols()[0], config, func(r *servertest.Rig) {
		r.Write("yard.schem", string(schematic))
		r.Start()
		scenario(r, r.Join("Boss"))
	})
}

func wantConfig(r *servertest.Rig, want string) {
	r.T.Helper()
	if got, err := os.ReadFile(r.Options.Config); err != nil || string(got) != want {
		r.T.Errorf("the config is %q, %v\nwant %q", got, err, want)
	}
}

func whereIs(p *servertest.Player) string {
	return strings.TrimSpace(strings.TrimPrefix(p.Do("/hall where"), "You are at "))
}

// stepAside moves a player one block east, and returns their position.
func stepAside(r *servertest.Rig, p *servertest.Player) string {
	at := p.Player().Position
	at.X++
	p.MoveTo(at)
	r.Pass(time.Second)
	return whereIs(p)
}

func TestMarksAreWrittenIntoTheConfigAsItWasLaidOut(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	inYard(t, crlf(markedConfig), func(r *servertest.Rig, boss *servertest.Player) {
		host := stepAside(r, boss)
		contains(t, boss.Do("/hall mark host"), "lobby.positions.host is now "+host, "was reloaded")
		if now := whereIs(boss); now != host {
			t.Errorf("Boss was moved from %s to %s", host, now)
		}
		contains(t, boss.Do("/hall mark podium"), "There is no position")
		contains(t, boss.Do("/hall visit main"), "alone in Main Hall")
		boss.Do("/hall mark podium")
		second := stepAside(r, boss)
		contains(t, boss.Do("/hall mark podium 3"), "mark podium 2 first")
		contains(t, boss.Do("/hall mark podium"), "halls.main.positions.podium[2] is now")
		first := stepAside(r, boss)
		boss.Do("/hall mark podium 1")
		boss.Do("/hall mark spawn")
		wantConfig(r, crlf(strings.NewReplacer(
			"Ana\n", "Ana\n    positions:\n        host: "+host+"\n",
			"yard.schem\n", "yard.schem\n        positions:\n            podium: ["+first+", "+second+"]\n"+
				"            spawn: "+first+"\n").Replace(markedConfig)))
		contains(t, boss.Do("/leave"), "You left the hall")
		if boss.Do("/hall visit main"); whereIs(boss) != first {
			t.Errorf("Boss arrived at %s, not %s", whereIs(boss), first)
		}
	})
}

func TestARefusedMarkLeavesTheFileAlone(t *testing.T) {
	inYard(t, markedConfig, func(r *servertest.Rig, boss *servertest.Player) {
		boss.Do("/play stack")
		contains(t, boss.Do("/hall mark spawn"), "Leave the game first")
		boss.Do("/hall visit side")
		contains(t, boss.Do("/hall mark spawn"), "give this place a schematic first")
		boss.Do("/hall visit main")
		for config, reason := range map[string]string{
			markedConfig + "hals:\n": "unknown key",
			"halls:\n  main: &all {schematic: yard.schem}\n  side: *all\n": "set halls.main.positions.spawn by hand",
			"halls: {side: }\n": "no longer has the hall main",
		} {
			r.Write("halls.yml", config)
			contains(t, boss.Do("/hall mark spawn"), "The config is unchanged", reason, "You are at [")
			wantConfig(r, config)
		}
		r.Write("halls.yml", markedConfig)
		r.Must(os.Chmod(r.Options.Config, 0o444))
		contains(t, boss.Do("/hall mark spawn"), "it is read-only")
		r.Must(os.Chmod(r.Options.Config, 0o644))
		wantConfig(r, markedConfig)
		// The build is now a smaller one, which Boss stands outside.
		row, err := os.ReadFile("../../engine/world/testdata/row-v2.schem")
		r.Must(err)
		r.Write("yard.schem", string(row))
		contains(t, boss.Do("/hall mark spawn"), "The config is unchanged", "positions.spawn")
		wantConfig(r, markedConfig)
	})
}
