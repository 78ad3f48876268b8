// Package room is one goroutine and the players that it owns. A [Handler], the lobby or a match, decides what goes
// on there.
//
// A room's goroutine never waits for a socket, a disk or a database. Other goroutines reach a room or one of its
// players only by posting a task. Unless its comment says otherwise, a method is for the room's goroutine.
package room

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/sound"
	"github.com/contesthall/contesthall/internal/engine/tick"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/prefetch"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/play/session"
	"github.com/contesthall/contesthall/minigames"
)

// Handler is what goes on in a room. Only the room's goroutine calls it.
type Handler interface {
	// Accept says where a player appears, or false to refuse them. Nothing has been sent to them yet.
	Accept(p *Player, arrival Arrival) (world.Spot, bool)
	// Arrive follows Accept, once the player can see the room.
	Arrive(p *Player, arrival Arrival)
	// Handle takes one of a player's events, and reports whether the room should do nothing more with it.
	Handle(p *Player, event protocol.Event) bool
	Tick(now time.Time)
	// Refresh shows a change to a player's profile or language.
	Refresh(p *Player)
	// Spawn is where to put a player who has left the world's bounds.
	Spawn(p *Player) world.Spot
	// HearsChat reports whether a player may be sent other players' chat now.
	HearsChat(p *Player) bool
	// Competing reports whether a player is a contestant in a contest that is not yet decided.
	Competing(p *Player) bool
	// Depart is called once for every player who leaves, for whatever reason.
	Depart(p *Player)
	// Fail ends what was going on when something panicked: for one player or, with nil, for the whole room.
	Fail(p *Player)
	// Finished reports whether the room may close once it is empty.
	Finished() bool
}

// Room is a copy of the lobby or of a hall.
type Room struct {
	Env   *Env
	IDs   entity.IDs
	Props *entity.Props
	Crowd entity.Crowd

	handler  Handler
	terrain  *world.Terrain
	players  []*Player
	schedule tick.Schedule
	events   []protocol.Event
	tasks    mailbox
	alarm    *tick.Alarm
	opens    time.Time
	// resumed is when the goroutine last woke or yielded, and yielded is how long it has given way since it woke.
	resumed time.Time
	yielded time.Duration
}

// New makes a room for up to so many players. The caller must Run it.
func New(env *Env, handler Handler, terrain *world.Terrain, players int) *Room {
	return newRoom(env, handler, terrain, players, time.Now())
}

// NewInTurn is New for a room that may have to wait to open, with those who are sent to it. Rooms that began together
// would go through every costly moment in the same tick, and make all others late.
func NewInTurn(env *Env, handler Handler, terrain *world.Terrain, players int) *Room {
	now := time.Now()
	env.openings.SetLimitAt(now, openingRate(env.Meter.Headroom()))
	return newRoom(env, handler, terrain, players, now.Add(env.openings.ReserveN(now, 1).DelayFrom(now)))
}

func newRoom(env *Env, handler Handler, terrain *world.Terrain, players int, opens time.Time) *Room {
	r := &Room{
		Env: env, handler: handler, terrain: terrain, opens: opens,
		schedule: env.scheduler.Open(opens, players), alarm: env.Clock.NewAlarm(),
	}
	r.Props = entity.NewProps(&r.IDs)
	return r
}

// Terrain is the room's own, and no arena's.
func (r *Room) Terrain() *world.Terrain { return r.terrain }

// Opens is when the room begins to run.
func (r *Room) Opens() time.Time { return r.opens }

// Players lists those in the room, in order of arrival. The caller must not change or keep the slice.
func (r *Room) Players() []*Player { return r.players }

// PlayerWithID is nil if there is no such player in the room.
func (r *Room) PlayerWithID(id string) *Player {
	for _, p := range r.players {
		if p.ID == id {
			return p
		}
	}
	return nil
}

// Post runs a task on the room's goroutine soon, unless the room has closed. Any goroutine may call it.
func (r *Room) Post(task func()) {
	r.tasks.post(task)
	r.alarm.Ring()
}

// NextTick is when the next tick is due.
func (r *Room) NextTick() time.Time { return r.schedule.Next() }

// TickAt is the first tick at or after t. Sounds that are timed from it share their ticks' writes.
func (r *Room) TickAt(t time.Time) time.Time {
	return t.Add((r.NextTick().Sub(t)%tick.Interval + tick.Interval) % tick.Interval)
}

// SessionOptions are for a session in this room, at a spot and with its GO at a time. The song may be nil.
func (r *Room) SessionOptions(spot world.Spot, goAt time.Time, song *sound.Track) session.Options {
	return session.Options{Spot: spot, Go: goAt, Song: song, IDs: &r.IDs, Shapes: &r.Env.shapes}
}

// Run is the room's goroutine. It returns when the room is empty and finished.
func (r *Room) Run() {
	defer r.Env.scheduler.Close(&r.schedule)
	for time.Now().Before(r.opens) {
		r.alarm.WaitUntil(r.opens)
	}
	for {
		r.resumed, r.yielded = time.Now(), 0
		r.prefetchPlayers()
		for _, task := range r.tasks.take() {
			r.Guard(nil, task)
		}
		now := time.Now()
		if late, due := r.schedule.Take(now); due {
			r.Env.Meter.Record(late)
			r.tick(now)
			if len(r.players) == 0 && r.handler.Finished() && r.Env.Directory.Retire(r) {
				return
			}
		} else {
			r.playSounds(now)
		}
		next := r.NextTick()
		for _, p := range r.players {
			next = p.Sounds.Next(next)
		}
		r.Env.Meter.AddWork(time.Since(r.resumed))
		r.alarm.WaitUntil(next)
	}
}

// prefetchPlayers takes two passes, since the second reads what the first asks for.
func (r *Room) prefetchPlayers() {
	for _, p := range r.players {
		prefetch.OfFields(&p.Player, &p.tasks).Load()
	}
	for _, p := range r.players {
		p.PrefetchSelf()
	}
}

// playSounds sends the sounds that are due between two ticks.
func (r *Room) playSounds(now time.Time) {
	for _, p := range r.players {
		if p.Sounds.SendDue(now) {
			p.Flush()
			r.yieldIfLong()
		}
	}
}

func (r *Room) tick(now time.Time) {
	for _, p := range r.players {
		p.PrefetchParts()
	}
	for _, p := range r.players {
		for _, task := range p.tasks.take() {
			r.Guard(p, task)
		}
		r.Guard(p, func() { r.handleEvents(p) })
	}
	r.Guard(nil, func() { r.handler.Tick(now) })
	r.Crowd.Tick()
	for i := 0; i < len(r.players); {
		if p := r.players[i]; p.Closed() || p.next != nil {
			r.release(p)
		} else {
			i++
		}
	}
	for _, p := range r.players {
		p.Sounds.SendDue(now)
		p.Flush()
		r.yieldIfLong()
	}
}

// yieldIfLong keeps a room that has much to do, such as sending a new world to all its players, from holding up others.
// On a full server each turn is long in coming, so a room that has waited enough finishes its work.
func (r *Room) yieldIfLong() {
	const longest, mostYielded = time.Millisecond, 5 * time.Millisecond
	if took := time.Since(r.resumed); took > longest && r.yielded < mostYielded {
		r.Env.Meter.AddWork(took)
		r.Env.Clock.Yield()
		now := time.Now()
		r.resumed, r.yielded = now, r.yielded+now.Sub(r.resumed)-took
	}
}

// handleEvents takes all that a player has done since the last tick.
func (r *Room) handleEvents(p *Player) {
	r.events = p.Drain(r.events[:0])
	for _, event := range r.events {
		p.Handle(event)
		if r.handler.Handle(p, event) {
			continue
		}
		switch event.Kind {
		case protocol.KindChat:
			r.broadcastChat(p, event.Text)
		case protocol.KindCommand:
			p.RunCommand(event.Text)
		case protocol.KindSuggest:
			r.Env.Commands.Suggest(p, event)
		case protocol.KindClientInfo:
			p.Refresh()
		case protocol.KindAttack, protocol.KindInteract:
			r.Props.Handle(p.Player, event)
		}
	}
	if len(r.events) > 0 && p.terrain == r.terrain && !r.terrain.Contains(p.Body.At) {
		p.Body.Teleport(r.handler.Spawn(p))
	}
}

func (r *Room) broadcastChat(from *Player, words string) {
	if strings.TrimSpace(words) == "" || !r.Env.Chat.MaySay(from, words) {
		return
	}
	r.Env.Log.Info("chat", "player", from.Name(), "text", words)
	lines := map[*lang.Language]*protocol.Shared{}
	for _, p := range r.players {
		if p != from && (!p.HearsChat() || r.Env.Chat.Ignores(p, from)) {
			continue
		}
		if lines[p.Language] == nil {
			line := p.Say("chat.line", messages.Player(from.Name()), lang.String("message", words))
			lines[p.Language] = protocol.NewShared(protocol.SystemChat{Text: from.Outfit().Signed(p.Language, line)})
		}
		p.ChatBuffer.Show(lines[p.Language])
	}
}

// Guard runs work for a player, or with nil for the whole room. A panic in it ends one game or one contest, and not
// the server. Other rooms may have a turn after it.
func (r *Room) Guard(p *Player, work func()) {
	defer func() {
		if value := recover(); value != nil {
			r.Abort(p, fmt.Errorf("panic: %v\n%s", value, debug.Stack()))
		}
	}()
	work()
	r.yieldIfLong()
}

// Abort logs a failure, such as a game's panic, and has the handler end the player's game or, with nil, everything.
func (r *Room) Abort(p *Player, err error) {
	details := []any{"error", err}
	if caught, ok := errors.AsType[*minigames.PanicError](err); ok {
		details = append(details, "stack", caught.Stack)
	}
	r.Env.Log.Error("a game or contest failed, and was ended", details...)
	r.handler.Fail(p)
}
