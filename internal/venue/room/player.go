package room

import (
	"sync/atomic"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/outfit"
	"github.com/contesthall/contesthall/minigames"
)

// Player is someone who is online. They belong to the goroutine of the room that they are in; other goroutines may
// use only their connection, and the fields and methods that say so.
type Player struct {
	*player.Player
	// next is set when the player goes to another room at the end of this tick.
	next *Transfer
	// terrain is the chunks that the client has.
	terrain *world.Terrain
	tasks   mailbox

	// Env and ID, which is the UUID as text and names the player in a contest, are for any goroutine.
	Env *Env
	ID  string
	// Profile is what the database holds of the player, kept up to date as their results are stored.
	Profile store.Profile
	// LastPick is where the jukebox opens next.
	LastPick music.Pick
	// GuideStep is the newcomer's step that they were last shown.
	GuideStep string

	rights atomic.Pointer[Rights]
	// warnedOfName is set once the log has said that the config names a namesake.
	warnedOfName bool
	room         *Room
	gone         chan struct{}
	// earnings are held back while holding is set.
	earnings []func()
	holding  bool
	onShow   atomic.Pointer[OnShow]
}

// OnShow is free play that others may go and watch.
type OnShow struct {
	Game *minigames.Definition
	Room *Room
}

// OnShow is nil unless the player can be watched. Any goroutine may call it.
func (p *Player) OnShow() *OnShow { return p.onShow.Load() }

// SetOnShow says what the player can be watched playing, if anything.
func (p *Player) SetOnShow(show *OnShow) { p.onShow.Store(show) }

// NewPlayer wraps a connection that has reached the play state, whose player has this entity id.
func NewPlayer(env *Env, conn *gateway.Conn, entityID int32) *Player {
	p := &Player{
		Player: player.New(conn, entityID, env.Content().Messages.For(conn.Locale())),
		Env:    env, ID: conn.Profile().UUID.String(), gone: make(chan struct{}),
	}
	p.rights.Store(&Rights{})
	return p
}

// UUID identifies the player's account. Any goroutine may call it.
func (p *Player) UUID() uuid.UUID { return p.Conn.Profile().UUID }

// Gone is closed when the player has left the server. Any goroutine may wait for it.
func (p *Player) Gone() <-chan struct{} { return p.gone }

// Post runs a task at the next tick of the player's room, and reports whether it will run. If the player disconnects
// first, the task runs while they are in no room. Any goroutine may call it.
func (p *Player) Post(task func()) bool { return p.tasks.post(task) }

// PostInRoom is Post for a task that is dropped if the player disconnects first. Any goroutine may call it.
func (p *Player) PostInRoom(task func()) {
	p.Post(func() {
		if p.room != nil {
			task()
		}
	})
}

// Room is nil while the player is in none.
func (p *Player) Room() *Room { return p.room }

// HandlerOf is the handler of a player's room if that is an H, and otherwise the zero H.
func HandlerOf[H Handler](p *Player) (handler H) {
	if p.room != nil {
		handler, _ = p.room.handler.(H)
	}
	return handler
}

// HasTerrain reports whether the client already has these chunks.
func (p *Player) HasTerrain(terrain *world.Terrain) bool { return p.terrain == terrain }

// OnFoot reports whether the player stands in their room itself, and not in an arena or at a board.
func (p *Player) OnFoot() bool {
	return p.room != nil && p.terrain == p.room.terrain && !p.Body.Seated()
}

// MoveTo sends the player to another room at the end of the tick, in place of any earlier move.
func (p *Player) MoveTo(transfer Transfer) {
	if p.next != nil {
		p.Env.Directory.Cancelled(p.next.To)
	}
	p.next = &transfer
}

// MoveToLobby is MoveTo a lobby.
func (p *Player) MoveToLobby() { p.MoveTo(p.Env.Directory.ReserveLobby(p)) }

// Moving reports whether the player goes to another room at the end of the tick.
func (p *Player) Moving() bool { return p.next != nil }

// Competing reports whether the player is in a contest that is not yet decided, or on their way to one.
func (p *Player) Competing() bool {
	if p.next != nil {
		return p.next.Arrival.Purpose == Compete
	}
	return p.room != nil && p.room.handler.Competing(p)
}

// HearsChat reports whether the player may be sent what other players type now.
func (p *Player) HearsChat() bool { return p.room != nil && p.room.handler.HearsChat(p) }

// Refresh follows a change to the content, to the player's flags or to their client's settings.
func (p *Player) Refresh() {
	p.Language = p.Env.Content().Messages.For(p.Locale())
	if p.refreshRights() {
		p.Send(protocol.Commands{Roots: p.Env.Commands.Tree(p.Rights())})
	}
	p.Send(protocol.Metadata{Entity: p.Body.Entity, Fields: []protocol.Field{protocol.SkinParts(p.SkinParts())}})
	p.Send(protocol.TabList{Header: p.Say("tab.header"), Footer: p.Say("tab.footer")})
	p.ShowProfile()
}

// ShowProfile has the player's room show a change to their Profile, in the hotbar and the sidebar.
func (p *Player) ShowProfile() {
	if p.room != nil {
		p.room.handler.Refresh(p)
	}
}

// Outfit is what the player wears from the shop.
func (p *Player) Outfit() outfit.Outfit { return outfit.Of(&p.Profile, &p.Env.Content().Config.Shop) }

// RunCommand runs a line, given without its slash, as if the player had typed it.
func (p *Player) RunCommand(line string) { p.Env.Commands.Run(p, line) }

// MayRun reports whether the player has the permission for a command. Any goroutine may call it.
func (p *Player) MayRun(line string) bool { return p.Env.Commands.Allows(p.Rights(), line) }

// Button is a message that runs a command, given with its slash, when it is clicked in chat. It is nothing for a player
// who may not run it.
func (p *Player) Button(line, key string, args ...lang.Arg) text.Text {
	if !p.MayRun(line) {
		return nil
	}
	return p.Player.Button(p.Language, line, key, args...)
}

// CommandItem is an item for a hotbar slot that runs a command. Key is the message that names it.
func (p *Player) CommandItem(slot int, item, key, line string, args ...lang.Arg) player.Choice {
	return player.Choice{Slot: slot, Item: player.Item(item, p.Say(key, args...)), Do: p.Runs(line)}
}

// MusicItem is the hotbar item that turns the music on or off.
func (p *Player) MusicItem() player.Choice {
	if p.Sounds.Muted {
		return p.CommandItem(7, "music_disc_11", "item.music-on", "music")
	}
	return p.CommandItem(7, "music_disc_cat", "item.music-off", "music")
}

// TellInContest says that the player must first leave what they are in, with a button for that. A handler may have a
// message that names it.
func (p *Player) TellInContest() {
	type naming interface {
		Handler
		CompetingMessage() string
	}
	key := "error.in-contest"
	if !p.Competing() {
		key = "error.lobby-only"
	} else if handler := HandlerOf[naming](p); handler != nil && !p.Moving() {
		key = handler.CompetingMessage()
	}
	p.Chat(p.Say(key), p.Button("/leave", "button.leave"))
}

// HoldEarnings keeps the player from being told what they have earned, which would give a result away, until
// ReleaseEarnings.
func (p *Player) HoldEarnings() { p.holding = true }

// TellEarnings runs a task that tells of a stored result, now or when the hold ends.
func (p *Player) TellEarnings(tell func()) {
	if p.holding {
		p.earnings = append(p.earnings, tell)
	} else {
		tell()
	}
}

// ReleaseEarnings ends any hold.
func (p *Player) ReleaseEarnings() {
	held := p.earnings
	p.earnings, p.holding = nil, false
	for _, tell := range held {
		tell()
	}
}
