// Package testclient is the strict test client: a Minecraft client that fails wherever the real one would
// disconnect, draw nothing or ignore the server. It shares no packet layout code with the server.
//
//	listener := testclient.NewListener() // hand it to the server
//	conn := listener.Dial(testclient.Link{})
//	client, err := testclient.Join(conn, testclient.Options{Protocol: 777, Name: "Ada"})
//	defer client.Close()
//	client.Command("/help")
//	synctest.Wait()
//	lines, err := client.Chat(), client.Err()
//
// Every method may be called from any goroutine, and returns a copy that does not change.
// Chat, commands and menu clicks go out at once; keys, clicks and movement wait for the next
// 50 ms tick. The player is taken to be in adventure mode, and there is no physics unless the options ask for it.
// Names of blocks, items, entities and sounds lack the "minecraft:" prefix.
package testclient

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/cipher"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
)

// Options says who joins, and how. The zero value is "Player" on the newest protocol.
type Options struct {
	Protocol     int
	Name         string
	UUID         uuid.UUID // claimed at login; the offline one for Name when zero
	Locale       string    // "en_us" when empty
	Brand        string    // "vanilla" when empty
	ViewDistance int       // 12 when zero
	// FullRegistries answers that no pack is known, as bots do, so that every entry needs its data.
	FullRegistries bool
	// PongDelay, if set, says how long to hold back each answer to a ping, as a cheat would.
	PongDelay func() time.Duration
	// Authenticate is called in online mode with the hash to tell the session server.
	Authenticate func(serverHash string) error
	// Velocity, when set, answers the request for forwarded player data as that proxy does.
	Velocity *Forwarding
	// Quiet sends nothing on ticks without input, and so costs nothing while idle.
	// The real client sends its position every second and, from 768, marks every tick.
	Quiet bool
	// Physics simulates what the real client does at each tick: the player walks, jumps, falls and collides by their
	// keys, mobs spread their moves over some ticks, and items and bobbers fly. It overrides Quiet.
	Physics bool
	// OnFault is called, on the client's goroutine, with the fault that ends the connection.
	OnFault func(error)
	// TicksEarly is how long before the join the client's ticks count from.
	TicksEarly time.Duration
}

// Refusal is the error of a Join that the server turned away.
type Refusal struct{ Reason string }

func (r *Refusal) Error() string { return "refused: " + r.Reason }

type phase string

const (
	phaseStatus        phase = "status"
	phaseLogin         phase = "login"
	phaseConfiguration phase = "configuration"
	phasePlay          phase = "play"
)

// Client is one connected player.
type Client struct {
	options Options
	version int
	socket  socket
	frames  deframer
	wake    chan struct{} // there is output, or input for a tick
	done    chan struct{} // the connection has ended
	running sync.WaitGroup

	// mu guards the rest, and is never held while blocking.
	mu                       sync.Mutex
	tables                   *tables
	phase                    phase
	clientbound, serverbound []string // packet names of this phase, by id
	threshold                int
	encipher                 cipher.Stream
	outbox, scratch          fields
	bundle                   [][]byte
	bundleOpened             time.Time
	counts                   map[string]int
	fault                    error
	kick                     *Refusal
	endedAt                  time.Time
	closedByTest             bool

	profile    Profile
	registries registries
	level      level
	player     player
	controls   controls
	entities   map[int]*entity
	collected  map[int]bool // items that the client has removed by itself
	newItems   []*entity    // those of the packet or bundle in hand
	inventory  inventory
	hud        hud
	effects    effects
	scoreboard scoreboard
	commands   commands
}

func newClient(conn net.Conn, options Options) (*Client, error) {
	options.Protocol = cmp.Or(options.Protocol, slices.Max(Protocols()))
	options.Quiet = options.Quiet && !options.Physics
	tables, err := loadTables(options.Protocol)
	if err != nil {
		return nil, err
	}
	c := &Client{
		options: options, version: options.Protocol, tables: tables, threshold: uncompressed,
		wake: make(chan struct{}, 1), done: make(chan struct{}), counts: map[string]int{},
		entities: map[int]*entity{}, collected: map[int]bool{},
		scoreboard: newScoreboard(), registries: newRegistries(),
	}
	c.socket.conn = conn
	c.frames.source = bufio.NewReader(&c.socket)
	c.player.entity, c.player.food = c.newEntity(0, "player"), 20
	return c, nil
}

// Join logs in and configures, and returns as play begins; AwaitWorld waits for the rest.
// It owns conn from then on, and closes it on failure. If the server says no, the error is a *Refusal.
func Join(conn net.Conn, options Options) (*Client, error) {
	c, err := newClient(conn, options)
	if err == nil {
		c.startLogin()
		err = c.exchangeUntil(func() bool { return c.phase == phasePlay })
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	c.controls.origin = time.Now().Add(-options.TicksEarly)
	c.running.Go(c.readLoop)
	c.running.Go(c.tickLoop)
	return c, nil
}

// exchangeUntil alternates writing and reading, before the client has goroutines of its own.
func (c *Client) exchangeUntil(finished func() bool) error {
	for {
		if len(c.outbox) > 0 {
			_ = c.socket.conn.SetWriteDeadline(time.Now().Add(silenceLimit))
			_, _ = c.socket.conn.Write(c.outbox) // if this fails, the server's last packets may still be readable
			c.outbox = c.outbox[:0]
		}
		if finished() {
			_ = c.socket.conn.SetWriteDeadline(time.Time{})
			return nil
		}
		if err := c.receive(); err != nil {
			return err
		}
	}
}

func (c *Client) enter(next phase) {
	c.phase = next
	c.clientbound, c.serverbound = c.tables.list(string(next)+"-in"), c.tables.list(string(next)+"-out")
}

func (c *Client) readLoop() {
	var err error
	for err == nil {
		err = c.receive()
	}
	c.mu.Lock()
	if !errors.As(err, &c.kick) && !errors.Is(err, errHungUp) {
		c.fault = err
	}
	c.endedAt = time.Now()
	c.mu.Unlock()
	c.socket.conn.Close()
	close(c.done)
	if c.fault != nil && c.options.OnFault != nil {
		c.options.OnFault(c.fault)
	}
}

// receive handles one frame.
func (c *Client) receive() error {
	packet, err := c.frames.next(c.threshold)
	if err == nil {
		c.mu.Lock()
		err = c.unbundle(packet)
		c.mu.Unlock()
	}
	if err != nil {
		return c.describeFault(err)
	}
	return nil
}

// describeFault adds the player, the protocol and the phase to a fault.
func (c *Client) describeFault(err error) error {
	return fmt.Errorf("testclient: %s on protocol %d, in %s: %w", c.options.Name, c.version, c.phase, err)
}

const maxBundle = 4096

// unbundle holds packets back until their bundle is whole, so that no snapshot shows half of one.
func (c *Client) unbundle(packet []byte) error {
	delimiter := c.phase == phasePlay && string(packet) == "\x00"
	switch open := !c.bundleOpened.IsZero(); {
	case !open && !delimiter:
		return cmp.Or(c.handle(packet), c.checkNewItems())
	case !open:
		c.bundleOpened = time.Now()
	case delimiter:
		c.counts["bundle"]++
		for _, held := range c.bundle {
			if err := c.handle(held); err != nil {
				return err
			}
		}
		c.bundle, c.bundleOpened = c.bundle[:0], time.Time{}
		return c.checkNewItems()
	case len(c.bundle) == maxBundle:
		return fmt.Errorf("a bundle holds more than %d packets", maxBundle)
	default:
		c.bundle = append(c.bundle, bytes.Clone(packet))
	}
	return nil
}

func (c *Client) handle(packet []byte) error {
	r := &reader{data: packet}
	name := r.named("packet id", c.clientbound...)
	if r.err != nil {
		return r.err
	}
	c.counts[name]++
	refusal := c.dispatch(name, r)
	if err := r.finish(); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if refusal != nil {
		return refusal
	}
	return nil
}

func (c *Client) dispatch(name string, r *reader) *Refusal {
	known := true
	switch {
	case name == "login_disconnect":
		return &Refusal{c.jsonText(r, []byte(r.str(262144)))}
	case name == "disconnect":
		return &Refusal{c.text(r).String()}
	case name == "keep_alive":
		c.send("keep_alive", fields{}.i64(r.i64()))
	case name == "ping":
		c.pong(r.i32())
	case name == "custom_payload":
		c.customPayload(r)
	case c.phase == phaseLogin:
		known = c.loginPacket(name, r)
	case c.phase == phaseConfiguration:
		known = c.configurationPacket(name, r)
	case name != "login" && !c.level.entered:
		r.failf("sent before the login packet")
	default:
		known = c.entityPacket(name, r) || c.effectPacket(name, r) || c.hudPacket(name, r) || c.levelPacket(name, r) ||
			c.playerPacket(name, r) || c.inventoryPacket(name, r) || c.blockPacket(name, r) || c.mobPacket(name, r) ||
			c.scoreboardPacket(name, r) || c.commandPacket(name, r)
	}
	if !known {
		r.failf("the test client does not know this packet")
	}
	return nil
}

// send queues a packet of the current phase. The caller holds mu.
func (c *Client) pong(id int) {
	answer := func() { c.send("pong", fields{}.i32(id)) }
	if c.options.PongDelay == nil {
		answer()
		return
	}
	time.AfterFunc(c.options.PongDelay(), func() { c.act(answer) })
}

func (c *Client) send(name string, body fields) {
	id := slices.Index(c.serverbound, name)
	if id < 0 {
		panic(fmt.Sprintf("testclient: protocol %d has no serverbound %s packet %q", c.version, c.phase, name))
	}
	c.sendID(id, body)
}

func (c *Client) sendID(id int, body fields) {
	c.scratch = c.scratch[:0].varInt(id).raw(body)
	start := len(c.outbox)
	c.outbox = c.outbox.framed(c.scratch, c.threshold)
	if c.encipher != nil {
		c.encipher.XORKeyStream(c.outbox[start:], c.outbox[start:])
	}
	c.wakeWriter()
}

func (c *Client) wakeWriter() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// act changes the client's state from a test's goroutine.
func (c *Client) act(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	c.wakeWriter()
}

// view reads the client's state from a test's goroutine.
func view[T any](c *Client, read func() T) T {
	c.mu.Lock()
	defer c.mu.Unlock()
	return read()
}

// Send sends any body as the play packet that Mojang calls name. It panics if the version has none.
func (c *Client) Send(name string, body []byte) { c.act(func() { c.send(name, body) }) }

// SendID sends any body under any packet id.
func (c *Client) SendID(id int, body []byte) { c.act(func() { c.sendID(id, body) }) }

// Close writes what is queued, hangs up and waits for the client's goroutines. Snapshots stay readable.
func (c *Client) Close() error {
	_ = c.socket.conn.SetWriteDeadline(time.Now().Add(time.Second)) // it may be closed already
	c.act(func() { c.closedByTest = c.closedByTest || c.endedAt.IsZero() })
	c.running.Wait()
	return nil
}

// Protocol returns the protocol number in use.
func (c *Client) Protocol() int { return c.version }

// Done is closed when the connection has ended, for any reason.
func (c *Client) Done() <-chan struct{} { return c.done }

// Disconnected reports whether the connection has ended, and the server's reason if it gave one.
func (c *Client) Disconnected() (reason string, ended bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.kick != nil {
		reason = c.kick.Reason
	}
	return reason, !c.endedAt.IsZero()
}

// BytesReceived counts bytes as they were on the wire.
func (c *Client) BytesReceived() int64 { return c.socket.received.Load() }

// Count says how many packets of a Mojang name have arrived, or with "bundle" how many bundles.
func (c *Client) Count(name string) int { return view(c, func() int { return c.counts[name] }) }
