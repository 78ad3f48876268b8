package room

import (
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// Signal is a sound that means the same thing everywhere.
type Signal string

// Yes is for something gained or joined, No for a refusal, and Call for an invitation or a summons.
const (
	Yes  Signal = "entity.player.levelup"
	No   Signal = "entity.villager.no"
	Call Signal = "block.bell.use"
)

// Signal plays one to the player. Any goroutine may call it.
func (p *Player) Signal(signal Signal) {
	p.Send(protocol.EntitySound{
		Name: string(signal), Category: protocol.CategoryPlayers, Entity: p.Body.Entity, Volume: 0.7, Pitch: 1,
	})
}

// Chat shows a line in the chat box, unless it has no words. One that starts in red is a refusal or bad news, and comes
// with [No]. Any goroutine may call it.
func (p *Player) Chat(parts ...text.Text) {
	line := text.Join(parts...)
	if p.Player.Chat(line); len(line) > 0 && line[0].Color == "red" {
		p.Signal(No)
	}
}

// Tell is Chat for a message.
func (p *Player) Tell(key string, args ...lang.Arg) { p.Chat(p.Say(key, args...)) }
