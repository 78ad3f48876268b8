package games

import (
	"bytes"
	"cmp"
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

// recordingConn records the bytes that the server sends.
type recordingConn struct {
	net.Conn
	mu       sync.Mutex
	received []byte
}

func (c *recordingConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.received = append(c.received, p[:n]...)
	return n, err
}

// take returns the packets since the last call, each inflated. The server must be between ticks.
func (c *recordingConn) take(r *servertest.Rig) (packets [][]byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for rest := c.received; len(rest) > 0; {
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
	c.received = nil
	return packets
}

func joinRecorded(r *servertest.Rig, name string) (*testclient.Client, *recordingConn) {
	conn := &recordingConn{Conn: r.Dial(testclient.Link{})}
	client, err := testclient.Join(conn, testclient.Options{
		Protocol: r.Protocol, Name: name, Quiet: true, OnFault: func(err error) { r.T.Error(err) },
	})
	r.Must(err)
	r.Must(client.AwaitWorld())
	client.Command("/music")
	r.Pass(time.Second)
	conn.mu.Lock()
	defer conn.mu.Unlock()
	conn.received = nil
	return client, conn
}

// timeToGo is the length of the explainer and the countdown.
const timeToGo = 8200 * time.Millisecond

func TestNoPacketHoldsTheSeed(t *testing.T) {
	scenario(t, adminAda, func(r *servertest.Rig) {
		ada, conn := joinRecorded(r, "Ada")
		defer ada.Close()
		// Only a test run tells its seed, and only in chat. That line shows that the search can find one.
		const seed uint32 = 0xc3a59e71
		for _, game := range all.Games() {
			ada.Command(fmt.Sprint("/minigame ", game.ID, " seed=", seed))
			r.Pass(timeToGo + 2*time.Second)
			ada.Command("/leave")
			r.Pass(time.Second)
			var holders []string
			for _, packet := range conn.take(r) {
				for _, form := range [][]byte{
					binary.BigEndian.AppendUint32(nil, seed), binary.LittleEndian.AppendUint32(nil, seed),
					binary.AppendUvarint(nil, uint64(seed)),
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
		r.Pass(timeToGo)
		ada.Command("/leave")
		r.Pass(time.Second)
		_, replay := lastRun(r)
		if bytes.Contains(bytes.Join(conn.take(r), nil), fmt.Append(nil, replay.Setup.Seed)) {
			r.T.Error("free play told its seed")
		}
	})
}

func TestNoPacketHoldsAHiddenCardOrASolution(t *testing.T) {
	scenario(t, "", func(r *servertest.Rig) {
		dictionary := []string{"zinc", "quiz", "jazz", "waltz", "fjord", "zephyr"}
		r.Write("words.txt", strings.Join(dictionary, "\n"))
		r.Console("hall reload")
		ada, conn := joinRecorded(r, "Ada")
		defer ada.Close()
		deal := func(game string) (seenBoard, []byte) {
			ada.Command("/leave")
			r.Pass(time.Second)
			conn.take(r)
			ada.Command("/play " + game)
			r.Pass(timeToGo + time.Second)
			board, _ := see(ada)
			return board, bytes.ToLower(bytes.Join(conn.take(r), nil))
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
			letters := board.of(words).where(func(f figure) bool { return near(f.y, 353) })
			slices.SortFunc(letters, func(a, b figure) int { return cmp.Compare(a.x, b.x) })
			for _, letter := range letters {
				inOrder += strings.ToLower(letter.name)
			}
			if bytes.Contains(sent, []byte(word)) || inOrder == word || inOrder == "" {
				r.T.Errorf("%q was sent, or its letters were, in the order %q", word, inOrder)
			}
		}
	})
}
