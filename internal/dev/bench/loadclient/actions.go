//go:build linux

package loadclient

import (
	"math"

	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/wire"
	"github.com/contesthall/contesthall/minigames"
)

// Command sends a command, without its slash, on the next tick.
func (p *Player) Command(line string) {
	p.send("chat_command", func(w *wire.Writer) { w.String(line) })
}

// Chat says something, unsigned, on the next tick.
func (p *Player) Chat(words string) {
	const timeAndSalt, noSignature, lastSeen = 16, 1, 4
	p.send("chat", func(w *wire.Writer) {
		w.String(words)
		if w.Raw(make([]byte, timeAndSalt+noSignature+lastSeen)); p.pool.packets.Number >= firstWithChatChecksum {
			w.Byte(0)
		}
	})
}

func (p *Player) sendMove(at protocol.Vec3, yaw, pitch float64, onGround bool) {
	p.send("move_player_pos_rot", func(w *wire.Writer) {
		w.Float64(at.X)
		w.Float64(at.Y)
		w.Float64(at.Z)
		w.Float32(float32(math.Remainder(yaw, 360)))
		w.Float32(float32(pitch))
		w.Bool(onGround)
	})
}

// sendKeys is for a seated player. Before is the keys that were down in the last tick.
func (p *Player) sendKeys(before protocol.Keys) {
	keys := p.script.keys
	axis := func(plus, minus protocol.Keys) float32 {
		return float32(min(keys&plus, 1)) - float32(min(keys&minus, 1))
	}
	if !p.pool.packets.since768() {
		p.send("player_input", func(w *wire.Writer) {
			w.Float32(axis(protocol.KeyA, protocol.KeyD))
			w.Float32(axis(protocol.KeyW, protocol.KeyS))
			w.Bool(keys&protocol.KeyJump != 0)
		})
	} else if keys != before {
		p.send("player_input", func(w *wire.Writer) { w.Byte(byte(keys)) })
	}
}

// sendDig takes the action's number as it was before protocol 777.
func (p *Player) sendDig(action int32, at minigames.Vec, face byte) {
	if action > 0 && p.pool.packets.Number >= firstWithPunch {
		action++
	}
	p.sequence++
	p.send("player_action", func(w *wire.Writer) {
		w.VarInt(action)
		w.Position(int(math.Floor(at.X)), int(math.Floor(at.Y)), int(math.Floor(at.Z)))
		w.Byte(face)
		w.VarInt(p.sequence)
	})
}

func (p *Player) sendAttack(entity int32) {
	const attack, notSneaking = 1, 0
	if p.pool.packets.Number >= firstWithAttack {
		p.send("attack", func(w *wire.Writer) { w.VarInt(entity) })
		return
	}
	p.send("interact", func(w *wire.Writer) {
		w.VarInt(entity)
		w.Raw([]byte{attack, notSneaking})
	})
}

func (p *Player) sendSwing() {
	const mainHand = 0
	if p.pool.packets.Number >= firstWithPunch {
		p.send("punch", nil)
	} else {
		p.send("swing", func(w *wire.Writer) { w.VarInt(mainHand) })
	}
}
