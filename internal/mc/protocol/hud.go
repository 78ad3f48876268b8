package protocol

import (
	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/mc/text"
)

// BarColor is the colour of a boss bar.
type BarColor byte

// The colours of boss bars.
const (
	BarPink BarColor = iota
	BarBlue
	BarRed
	BarGreen
	BarYellow
	BarPurple
	BarWhite
)

// AddBossBar shows a bar at the top of the screen, or replaces the one with that ID.
// Changing a bar that the client does not have disconnects it.
type AddBossBar struct {
	ID    uuid.UUID
	Title text.Text
	// Progress runs from 0 to 1.
	Progress float32
	Color    BarColor
}

func (p AddBossBar) encode(e *encoder) {
	e.bossHead(p.ID, 0)
	e.text(p.Title)
	e.progress(p.Progress)
	e.Byte(byte(min(p.Color, BarWhite)))
	e.Byte(0) // no notches
	e.Byte(0) // no fog, darkness or music
}

// RemoveBossBar hides a bar.
type RemoveBossBar struct{ ID uuid.UUID }

func (p RemoveBossBar) encode(e *encoder) { e.bossHead(p.ID, 1) }

// BossBarProgress fills a bar, from 0 to 1.
type BossBarProgress struct {
	ID       uuid.UUID
	Progress float32
}

func (p BossBarProgress) encode(e *encoder) {
	e.bossHead(p.ID, 2)
	e.progress(p.Progress)
}

// BossBarTitle renames a bar.
type BossBarTitle struct {
	ID    uuid.UUID
	Title text.Text
}

func (p BossBarTitle) encode(e *encoder) {
	e.bossHead(p.ID, 3)
	e.text(p.Title)
}

func (e *encoder) bossHead(id uuid.UUID, operation byte) {
	e.play("boss_event")
	e.UUID(id)
	e.Byte(operation)
}

func (e *encoder) progress(fraction float32) {
	if fraction > 0 {
		e.Float32(min(fraction, 1))
	} else {
		e.Float32(0) // also for NaN
	}
}

// AddObjective makes a table of scores. Adding one twice disconnects the client.
type AddObjective struct {
	Objective string
	Title     text.Text
}

func (p AddObjective) encode(e *encoder) { e.objective(p.Objective, 0, p.Title) }

// RetitleObjective changes an objective's title.
type RetitleObjective AddObjective

func (p RetitleObjective) encode(e *encoder) { e.objective(p.Objective, 2, p.Title) }

// RemoveObjective drops an objective and its scores.
type RemoveObjective struct{ Objective string }

func (p RemoveObjective) encode(e *encoder) { e.objective(p.Objective, removeObjective, nil) }

const removeObjective = 1

func (e *encoder) objective(name string, method byte, title text.Text) {
	e.play("set_objective")
	e.limited(name, maxString)
	e.Byte(method)
	if method != removeObjective {
		e.text(title)
		e.VarInt(0)   // numbers, not hearts
		e.Bool(false) // number format
	}
}

// ShowSidebar shows an objective's 15 highest scores at the side, or none when it is empty.
type ShowSidebar struct{ Objective string }

func (p ShowSidebar) encode(e *encoder) {
	e.play("set_display_objective")
	e.VarInt(1)
	e.limited(p.Objective, maxString)
}

// SetScore sets a line of an objective.
type SetScore struct {
	Objective string
	// Key identifies the line, and Order sorts it, highest first. Neither is shown.
	Key   string
	Order int32
	// Label is at the left of the line. Value, which may be empty, is at the right.
	Label, Value text.Text
}

func (p SetScore) encode(e *encoder) {
	const blank, fixed = 0, 2
	e.play("set_score")
	e.limited(p.Key, maxString)
	e.limited(p.Objective, maxString)
	e.VarInt(p.Order)
	e.Bool(true)
	e.text(p.Label)
	e.Bool(true)
	if len(p.Value) == 0 {
		e.VarInt(blank)
	} else {
		e.VarInt(fixed)
		e.text(p.Value)
	}
}

// ResetScore removes a line of an objective.
type ResetScore struct{ Objective, Key string }

func (p ResetScore) encode(e *encoder) {
	e.play("reset_score")
	e.limited(p.Key, maxString)
	e.Bool(true)
	e.limited(p.Objective, maxString)
}
