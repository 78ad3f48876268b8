package games

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
	"github.com/contesthall/contesthall/minigames/all"
)

// tap keeps what the server sends.
type tap struct {
	net.Conn
	mu    sync.Mutex
	heard []byte
}

func (t *tap) Read(p []byte) (int, error) {
	n, err := t.Conn.Read(p)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.heard = append(t.heard, p[:n]...)
	return n, err
}

// take returns the packets since the last call, each inflated. The server must be between ticks.
func (t *tap) take(r *servertest.Rig) (packets [][]byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for rest := t.heard; len(rest) > 0; {
		length, n := binary.Uvarint(rest)
		packet := rest[n:][:length]
		rest = rest[n+int(length):]
		if inflated, n := binary.Uvarint(packet); inflated > 0 {
			reader, err := zlib.NewReader(bytes.NewReader(packet[n:]))
			r.Must(err)
			packet, err = io.ReadAll(reader)
			r.Must(err)
		}
		packets = append(packets, packet)
	}
	t.heard = nil
	return packets
}

func joinTapped(r *servertest.Rig, name string) (*testclient.Client, *tap) {
	line := &tap{Conn: r.Dial(testclient.Link{})}
	client, err := testclient.Join(line, testclient.Options{Protocol: r.Protocol, Name: name, Quiet: true, OnFault: func(err error) { r.T.Error(err) }})
	r.Must(err)
	r.Must(client.AwaitWorld())
	client.Command("/music")
	r.Pass(time.Second)
	line.mu.Lock()
	defer line.mu.Unlock()
	line.heard = nil
	return client, line
}

// toGo is the explainer and the countdown.
const toGo = 8200 * time.Millisecond

func TestNoPacketHoldsTheSeed(t *testing.T) {
	scenario(t, adminAda, func(r *servertest.Rig) {
		ada, line := joinTapped(r, "Ada")
		defer ada.Close()
		// Only a test tells its seed, and only in chat. That line shows that the search can find one.
		const seed uint32 = 0xc3a59e71
		for _, game := range all.Games() {
			ada.Command(fmt.Sprint("/minigame ", game.ID, " seed=", seed))
			r.Pass(toGo + 2*time.Second)
			ada.Command("/leave")
			r.Pass(time.Second)
			var holders []string
			for _, packet := range line.take(r) {
				for _, form := range [][]byte{
					binary.BigEndian.AppendUint32(nil, seed), binary.LittleEndian.AppendUint32(nil, seed), binary.AppendUvarint(nil, uint64(seed)),
					fmt.Append(nil, seed), fmt.Appendf(nil, "%x", seed),
				} {
					if bytes.Contains(packet, form) {
						holders = append(holders, string(packet))
					}
				}
			}
			if len(holders) != 1 || !strings.Contains(holders[0], "Tests pay nothing") {
				r.T.Errorf("in %s, these packets hold the seed: %q", game.ID, holders)
			}
		}
		ada.Command("/play memory")
		r.Pass(toGo)
		ada.Command("/leave")
		r.Pass(time.Second)
		_, replay := lastRun(r)
		if bytes.Contains(bytes.Join(line.take(r), nil), fmt.Append(nil, replay.Setup.Seed)) {
			r.T.Error("free play told its seed")
		}
	})
}

func TestNoPacketHoldsAHiddenCardOrASolution(t *testing.T) {
	scenario(t, "", func(r *servertest.Rig) {
		dictionary := []string{"zinc", "quiz", "jazz", "waltz", "fjord", "zephyr"}
		r.Write("words.txt", strings.Join(dictionary, "\n"))
		r.Console("hall reload")
		ada, line := joinTapped(r, "Ada")
		defer ada.Close()
		deal := func(game string) (sight, []byte) {
			ada.Command("/leave")
			r.Pass(time.Second)
			line.take(r)
			ada.Command("/play " + game)
			r.Pass(toGo + time.Second)
			board, _ := see(ada)
			return board, bytes.ToLower(bytes.Join(line.take(r), nil))
		}

		// Two deals of cards differ in nothing that the client has.
		var deals [2][]string
		var seeds [2]uint32
		for i := range deals {
			deal("memory")
			for _, e := range ada.Entities() {
				deals[i] = append(deals[i], fmt.Sprint(e.Type, e.Position, e.Metadata))
			}
			slices.Sort(deals[i])
			ada.Command("/leave")
			r.Pass(time.Second)
			_, replay := lastRun(r)
			seeds[i] = replay.Setup.Seed
		}
		if !slices.Equal(deals[0], deals[1]) || seeds[0] == seeds[1] {
			r.T.Errorf("the deals of seeds %d do not look alike", seeds)
		}

		// The only digits sent for a sudoku are its 18 given ones and the six keys.
		board, _ := deal("sudoku")
		equal(r, "the digits in a sudoku", len(board.where(func(f figure) bool { return f.number() != 0 })), 18+6)
		equal(r, "the digits in its grid", len(board.of(words).within(40, 75, 490, 525)), 18)

		board, sent := deal("word")
		if unscramble(board, dictionary) == "" {
			r.T.Errorf("the board has no word of the list: %v", board)
		}
		for _, word := range dictionary {
			var inOrder string
			for _, letter := range board.of(words).where(func(f figure) bool { return near(f.y, 353) }) {
				inOrder += strings.ToLower(letter.name)
			}
			if bytes.Contains(sent, []byte(word)) || inOrder == word || inOrder == "" {
				r.T.Errorf("%q was sent, or its letters were, in the order %q", word, inOrder)
			}
		}
	})
}
