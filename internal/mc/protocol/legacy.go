package protocol

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/mc/wire"
)

// IsLegacyPing tells, from a connection's first bytes, the server list ping of a client older than 1.7 from a frame
// whose length begins with 0xFE.
func IsLegacyPing(first []byte) bool {
	ping := []byte{0xFE, 0x01, 0xFA}
	return len(first) > 0 && bytes.HasPrefix(ping, first[:min(len(first), len(ping))])
}

// LegacyStatus is the whole answer to a legacy ping, in the form of 1.4 to 1.6, which some server lists still ask for.
func LegacyStatus(releases string, motd text.Text, online, maxPlayers int) []byte {
	const kick, noSuchProtocol = 0xFF, 127
	firstLine, _, _ := strings.Cut(motd.String(), "\n")
	line := fmt.Sprintf("§1\x00%d\x00%s\x00%.100s\x00%d\x00%d", noSuchProtocol, releases, firstLine, online, maxPlayers)
	units := utf16.Encode([]rune(line))
	var w wire.Writer
	w.Byte(kick)
	w.Uint16(uint16(len(units)))
	for _, unit := range units {
		w.Uint16(unit)
	}
	return w.Buf
}
