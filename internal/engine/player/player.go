// Package player is one connected person's body and screen. Each part remembers what it has sent,
// because a client disconnects if it is told to add something twice, or to change something that it lacks.
// A Player belongs to the goroutine of the room that holds it.
package player

import (
	"cmp"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/prefetch"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// Player is a connection in the play state.
type Player struct {
	*gateway.Conn
	Language *lang.Language

	// SessionSet is the memory that a tick of the player's game uses, if they are in one.
	SessionSet prefetch.Set
	connSet    prefetch.Set

	Body       Body
	Sounds     Sounds
	BossBar    BossBar
	Sidebar    Sidebar
	Hotbar     Hotbar
	Menus      Menus
	ChatBuffer ChatBuffer
}

// New wraps a connection whose player has this entity id.
func New(conn *gateway.Conn, entity int32, language *lang.Language) *Player {
	p := &Player{Conn: conn, Language: language, connSet: conn.WorkingSet()}
	p.Body = Body{conn: conn, Entity: entity}
	p.BossBar.conn, p.Sidebar.conn, p.Hotbar.conn, p.ChatBuffer.conn = conn, conn, conn, conn
	p.Menus = Menus{player: p}
	p.Sounds = Sounds{conn: conn, body: &p.Body}
	return p
}

// PrefetchSelf asks for the player's own fields that every tick uses.
func (p *Player) PrefetchSelf() { prefetch.OfFields(&p.Conn, &p.Sounds).Load() }

// PrefetchParts asks for the connection and the session. It reads what PrefetchSelf asked for.
func (p *Player) PrefetchParts() {
	p.connSet.Load()
	p.SessionSet.Load()
}

// Name is the player's Minecraft name. Any goroutine may call it.
func (p *Player) Name() string { return p.Profile().Name }

// NetworkName is what the network's other servers call the player, which may have spaces.
func (p *Player) NetworkName() string { return cmp.Or(p.Profile().NetworkName, p.Name()) }

// Say is a message in the player's language.
func (p *Player) Say(key string, args ...lang.Arg) text.Text { return p.Language.Say(key, args...) }

// Chat shows a line in the chat box, unless it has no words.
func (p *Player) Chat(parts ...text.Text) {
	if line := text.Join(parts...); len(line) > 0 {
		p.Send(protocol.SystemChat{Text: line})
	}
}

// Tell shows a message in the chat box.
func (p *Player) Tell(key string, args ...lang.Arg) { p.Chat(p.Say(key, args...)) }

// ActionBar shows a message above the hotbar for a few seconds.
func (p *Player) ActionBar(key string, args ...lang.Arg) {
	p.Send(protocol.ActionBar{Text: p.Say(key, args...)})
}

// Title shows a title and a subtitle for about two seconds.
func (p *Player) Title(title, subtitle text.Text) {
	// A title is never wrapped, and a 16:9 screen holds 106 of its font pixels, with each bold letter one wider.
	const widestTitle = 90
	if text.Width(title.String()) > widestTitle {
		p.Send(protocol.ActionBar{Text: subtitle})
		title, subtitle = nil, title
	}
	p.Send(protocol.TitleTimes{FadeIn: 4, Stay: 36, FadeOut: 8})
	p.Send(protocol.Subtitle{Text: subtitle})
	p.Send(protocol.Title{Text: title})
}

// Info is what clients must know to draw the player and list them.
func (p *Player) Info() protocol.PlayerInfo {
	profile := p.Profile()
	return protocol.PlayerInfo{UUID: profile.UUID, Name: profile.Name, Properties: profile.Properties, Listed: true}
}

// Handle takes the events that concern only the player's own body, menus and hotbar.
func (p *Player) Handle(event protocol.Event) {
	p.Body.handle(event)
	p.Hotbar.handle(event)
	p.Menus.handle(event)
}

// Reset clears the screen for another room.
func (p *Player) Reset() {
	p.Menus.Close()
	p.BossBar.Hide()
	p.Sidebar.Hide()
	p.Hotbar.Set(nil)
	p.Sounds.Silence()
	p.Send(protocol.ClearTitles{})
	p.Send(protocol.ActionBar{})
}

// Button is a message that runs a command when clicked, after a space. On Bedrock it also says what to type.
func (p *Player) Button(language *lang.Language, command, key string, args ...lang.Arg) text.Text {
	button := text.Join(text.Plain(" "), language.Say(key, args...).Runs(command, text.Plain(command)))
	if p.IsBedrock() {
		return text.Join(button, language.Say("bedrock.button", lang.String("command", command)))
	}
	return button
}
