package rewards

import (
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/storage/store"
)

const (
	xboxID      = "00000000-0000-0000-0009-01f64f65c7c3"
	playersOnly = refusesUUID + ", but the provided selector includes entities"
)

func TestAFloodgateNameIsOneHarmlessWord(t *testing.T) {
	for name, want := range map[string]string{
		".Ada": ".Ada", "+Ada_L": "+Ada_L", "*Ada": xboxID, "-s": xboxID, ".Ada L": xboxID, "Ada op": xboxID,
		"Ada": xboxID,
		"*":   "", "**": "", "@a": "", ".Ada @a": "", ".Ada -s": "", ".Ada *": "", `*A"`: "", " Ada": "",
	} {
		got, err := body{Template: "{player}", Event: event{Player: name, UUID: xboxID}}.command()
		if got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v; want %q", name, got, err, want)
		}
	}
}

func TestASelectorGetsTheNameAndNeverTheUUID(t *testing.T) {
	for template, want := range map[string]string{
		"kill @a[name=!{player}]":                `kill @a[name=!"*A L"]`,
		`tp @a[tag=x, name="{player}"] {player}`: `tp @a[tag=x, name="*A L"] ` + xboxID,
	} {
		if got, err := (body{Template: template, Event: event{Player: "*A L", UUID: xboxID}}).command(); got != want {
			t.Errorf("%s gave %s, %v", template, got, err)
		}
	}
}

func TestAJavaPlayerIsNotTakenForAGamertagOfTheSameName(t *testing.T) {
	if name, found := (online{"ada": "Ada"}).find(event{Player: "Ada", UUID: xboxID}); found {
		t.Errorf("found %s", name)
	}
}

func TestANameIsQuotedOnce(t *testing.T) {
	for template, want := range map[string]string{
		`give "{player}" cake`:                        `give "*A L" cake`,
		`tellraw {player} {"text":"5\" to {player}"}`: `tellraw "*A L" {"text":"5\" to *A L"}`,
	} {
		if got := withQuotedName(template, "*A L"); got != want {
			t.Errorf("%s gave %s", template, got)
		}
	}
}

func TestVanillaGetsTheQuotedNameOnlyAfterRefusingTheUUID(t *testing.T) {
	withMock(t, func(t *testing.T, m *mock) {
		winner := store.Player{ID: uuid.MustParse(xboxID), Name: "*Ada L"}
		m.seat(winner)
		m.replies = []string{playersOnly, "Gave 1 [Cake] to *Ada L", "Done", playersOnly}
		m.finishContest(awaiting("give {player} cake", "eco give {player} 5", "give {uuid} cake"), winner)
		m.sender(targets()[:1])
		wantCommands(t, m.after(time.Minute, 4, store.Failed),
			"give "+xboxID+" cake", `give "*Ada L" cake`, "eco give "+xboxID+" 5", "give "+xboxID+" cake")
	})
}
