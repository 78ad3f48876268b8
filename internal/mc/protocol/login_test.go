package protocol

import (
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/mc/text"
)

func TestLoginFinishedInEachVersion(t *testing.T) {
	player, session := strings.Repeat("\x11", 16), strings.Repeat("\x22", 16)
	packet := LoginFinished{
		UUID: uuid.UUID([]byte(player)), Name: "Ada", Session: uuid.UUID([]byte(session)),
		Properties: []Property{{Name: "textures", Value: "v", Signature: "s"}, {Name: "x", Value: "y"}},
	}
	// Each frame is its length, 0 for "not deflated", the packet's id and the fields.
	profile := "\x00\x02" + player + "\x03Ada" + "\x02" + "\x08textures\x01v\x01\x01s" + "\x01x\x01y\x00"
	want := map[int32]string{
		767: "\x2b" + profile + "\x00",
		768: "\x2a" + profile,
		769: "\x2a" + profile,
		770: "\x2a" + profile,
		771: "\x2a" + profile,
		772: "\x2a" + profile,
		773: "\x2a" + profile,
		774: "\x2a" + profile,
		775: "\x2a" + profile,
		776: "\x3a" + profile + session,
		777: "\x3a" + profile + session,
	}
	for _, v := range NewVersions().All() {
		if got := string(v.Append(nil, packet)); got != want[v.Number] {
			t.Errorf("%d: got %x, want %x", v.Number, got, want[v.Number])
		}
	}
}

func TestLegacyStatus(t *testing.T) {
	const want = "\xff\x00\x0f" + "\x00\xa7\x001\x00\x00" + "\x001\x002\x007\x00\x00" + "\x00v\x00\x00" +
		"\x00m\x00\x00" + "\x003\x00\x00" + "\x009\x009"
	if got := string(LegacyStatus("v", text.Text{{Text: "m\nsecond line"}}, 3, 99)); got != want {
		t.Errorf("got %x, want %x", got, want)
	}
}
