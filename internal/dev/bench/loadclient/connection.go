//go:build linux

package loadclient

import (
	"bytes"
	"compress/zlib"
	"crypto/cipher"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/wire"
	"github.com/contesthall/contesthall/minigames"
)

// connection is a player's socket, with its protocol state and buffers.
type connection struct {
	socket socket
	open   bool
	state  protocol.State
	// compression is nil until the server asks for it.
	compression *wire.Compression
	// encrypt and decrypt are nil on an offline server.
	encrypt, decrypt cipher.Stream
	out              wire.Writer
	// partial is the start of a frame whose end has not come.
	partial []byte
	// arrived is when the packet being handled came.
	arrived time.Time
}

// Connect starts a login, for a player who is not connected.
func (p *Player) Connect() error {
	s, err := dial(p.pool.address)
	if err != nil {
		return err
	}
	p.connection, p.playState = connection{socket: s, open: true}, playState{hitboxes: map[int32]minigames.Vec{}}
	if p.pool.packets == nil {
		return nil
	}
	const toLogin = 2
	p.send("intention", func(w *wire.Writer) {
		w.VarInt(p.pool.packets.Number)
		w.String(p.pool.address.Addr().String())
		w.Uint16(p.pool.address.Port())
		w.VarInt(toLogin)
	})
	p.state = protocol.Login
	p.send("hello", func(w *wire.Writer) {
		w.String(p.Name())
		w.UUID([16]byte{})
	})
	p.flush()
	return nil
}

// Name is what the player logs in as.
func (p *Player) Name() string { return fmt.Sprintf("bench%d", p.number) }

// Connected is false once either end has closed the connection.
func (p *Player) Connected() bool { return p.open }

// Disconnect closes the socket without sending a packet, as the game does.
func (p *Player) Disconnect() {
	if p.open {
		p.open = false
		p.pool.closed.Add(p.socket.traffic(), 1)
		p.socket.close()
	}
}

func (p *Player) drop(reason string) {
	if p.open {
		p.DropReason = reason
		p.Disconnect()
	}
}

func (p *Player) send(name string, fields func(*wire.Writer)) {
	start := p.out.Len()
	p.out.VarInt(p.pool.packets.ids[p.state][name])
	if fields != nil {
		fields(&p.out)
	}
	if p.out.Frame(start, p.compression); p.encrypt != nil {
		p.encrypt.XORKeyStream(p.out.Buf[start:], p.out.Buf[start:])
	}
}

// echo answers with the fields of the server's own packet.
func (p *Player) echo(name string, r wire.Reader) {
	p.send(name, func(w *wire.Writer) { w.Raw(r.Rest()) })
}

func (p *Player) flush() {
	if !p.open || p.out.Len() == 0 {
		return
	}
	n, err := p.socket.write(p.out.Buf)
	if p.out.Buf = append(p.out.Buf[:0], p.out.Buf[n:]...); err != nil {
		p.drop(err.Error())
	}
}

func (p *Player) receive(now time.Time) {
	for more := true; more && p.open; {
		var n int
		var err error
		data := p.pool.scratch
		if p.arrived = now; p == p.pool.listener {
			n, p.arrived, err = p.socket.readStamped(data)
		} else {
			n, err = p.socket.read(data)
		}
		if err != nil {
			p.drop(err.Error())
		}
		if more, data = n == len(data), data[:n]; p.pool.packets == nil {
			continue
		}
		if p.decrypt != nil {
			p.decrypt.XORKeyStream(p.pool.plain, data) // It is quicker into other memory.
			data = p.pool.plain[:n]
		}
		if len(p.partial) > 0 {
			data = append(p.partial, data...)
		}
		p.partial = append([]byte(nil), p.handleFrames(data)...)
	}
}

// handleFrames returns what is left after the last whole frame.
func (p *Player) handleFrames(data []byte) []byte {
	for p.open {
		size, head := binary.Uvarint(data)
		if head <= 0 || uint64(len(data)-head) < size {
			break
		}
		packet := data[head : head+int(size)]
		data = data[head+int(size):]
		if p.compression != nil {
			packet = p.unpack(packet)
		}
		if id, n := binary.Uvarint(packet); n > 0 && id < maxPacketsInState {
			if handle := p.pool.packets.handlers[p.state][id]; handle != nil {
				handle(p, *wire.NewReader(packet[n:]))
			}
		}
	}
	return data
}

// unpack returns nothing for a deflated packet after login, where none that needs an answer is so long.
func (p *Player) unpack(frame []byte) []byte {
	r := wire.NewReader(frame)
	if r.VarInt() == 0 {
		return r.Rest()
	}
	if p.state != protocol.Login {
		return nil
	}
	var packet []byte
	inflater, err := zlib.NewReader(bytes.NewReader(r.Rest()))
	if err == nil {
		packet, err = io.ReadAll(inflater)
	}
	if err != nil {
		p.drop(err.Error())
	}
	return packet
}

func (p *Player) onDisconnect(r wire.Reader) {
	printable := func(c rune) rune {
		if c < ' ' || c > '~' {
			return -1
		}
		return c
	}
	p.drop(strings.Map(printable, string(r.Rest())))
}

func (p *Player) onCompression(wire.Reader) {
	p.compression = wire.NewCompression(math.MaxInt32) // All that a player sends is short.
}

func (p *Player) onLoginFinished(wire.Reader) {
	p.send("login_acknowledged", nil)
	p.state = protocol.Configuration
	p.send("client_information", func(w *wire.Writer) {
		const viewDistance, fullChat, colours, allSkinParts = 8, 0, 1, 0x7f
		const rightHanded, unfiltered, listed, allParticles = 1, 0, 1, 0
		w.String("en_us")
		w.Raw([]byte{viewDistance, fullChat, colours, allSkinParts, rightHanded, unfiltered, listed})
		if p.pool.packets.since768() {
			w.VarInt(allParticles)
		}
	})
}

func (p *Player) onKnownPacks(r wire.Reader) { p.echo("select_known_packs", r) }

func (p *Player) onKeepAlive(r wire.Reader) { p.echo("keep_alive", r) }

func (p *Player) onConfigured(wire.Reader) {
	p.send("finish_configuration", nil)
	p.state = protocol.Play
}
