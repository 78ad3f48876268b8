package gateway_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"unicode/utf16"

	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/internal/mc/gateway"
)

// exchange sends raw bytes and gives all that comes back before the server hangs up.
func (s *server) exchange(link testclient.Link, stream []byte) string {
	socket := s.listener.Dial(link)
	defer socket.Close()
	_, _ = socket.Write(stream)
	answer, _ := io.ReadAll(socket)
	return string(answer)
}

func TestServerList(t *testing.T) {
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		got, err := testclient.Status(serve(t, nil).listener.Dial(testclient.Link{}), ada.Protocol)
		if err != nil || got.Protocol != ada.Protocol || got.Description != "Hall 🎵\nline two" ||
			got.Online != 3 || got.Max != 9 {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}

func TestIconIsSentUnlessTooLarge(t *testing.T) {
	var icon bytes.Buffer
	_ = png.Encode(&icon, image.NewGray(image.Rect(0, 0, 64, 64)))
	everyVersion(t, func(t *testing.T, ada testclient.Options) {
		for _, c := range []struct{ given, want []byte }{{icon.Bytes(), icon.Bytes()}, {make([]byte, 25000), nil}} {
			s := serve(t, func(o *gateway.Options) {
				o.Status = func() gateway.Status { return gateway.Status{Icon: c.given} }
			})
			got, err := testclient.Status(s.listener.Dial(testclient.Link{}), ada.Protocol)
			if err != nil || !bytes.Equal(got.Icon, c.want) {
				t.Errorf("an icon of %d bytes arrives as %d: %v", len(c.given), len(got.Icon), err)
			}
		}
	})
}

func TestOtherVersionsAreToldWhichWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, nil)
		const releases = "1.21, 1.21.1, 1.21.2, 1.21.3, 1.21.4, 1.21.5, 1.21.6, 1.21.7, 1.21.8, 1.21.9, 1.21.10, " +
			"1.21.11, 26.1, 26.1.1, 26.1.2, 26.2, 26.3"
		const proxy, snapshotOf26dot4 = -1, 1073742172
		for number, want := range map[int32]string{
			proxy: "775", 47: "777", 766: "777", 778: "777", snapshotOf26dot4: "777",
		} {
			got := s.exchange(testclient.Link{}, hello(number, "Ada"))
			if !strings.Contains(got, "gateway.version [versions "+releases+"]") {
				t.Errorf("login on %d: %q", number, got)
			}
			answer := s.exchange(testclient.Link{}, append(handshake(number, "localhost", 1), plain(0)...))
			if !strings.Contains(answer, `"name":"1.21-26.3","protocol":`+want) {
				t.Errorf("status on %d: %q", number, answer)
			}
		}
	})
}

func TestLegacyPing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serve(t, nil)
		line := utf16.Encode([]rune("§1\x00127\x001.21-26.3\x00Hall 🎵\x003\x009"))
		want, _ := binary.Append([]byte{0xFF, 0, byte(len(line))}, binary.BigEndian, line)
		for _, ping := range []string{"\xFE", "\xFE\x01", "\xFE\x01\xFA\x00\x0B"} {
			if got := s.exchange(testclient.Link{}, []byte(ping)); got != string(want) {
				t.Errorf("%q is answered with %q", ping, got)
			}
		}
		lookalike := append(handshake(767, strings.Repeat("a", 246), 1), plain(0)...)
		got := s.exchange(testclient.Link{}, lookalike)
		if lookalike[0] != 0xFE || !strings.Contains(got, `"protocol":767`) {
			t.Errorf("a handshake of 254 bytes is answered with %q", got)
		}
	})
}
