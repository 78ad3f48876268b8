// Package sound plays songs: a [Track] is the notes, and a [Player] says when each is due.
package sound

import "time"

// Track is a song ready to play. It is shared, so nobody may change it.
type Track struct {
	// Name is the file's name in the library.
	Name string
	// Title is one line of the author's text, or the file's name. Show it as plain text.
	Title string
	// Notes are in order of time, and all before Length.
	Notes []Note
	// A repeat jumps from Length back to LoopStart.
	Length, LoopStart time.Duration
	// Repeats counts the extra passes that the song itself asks for.
	Repeats int
	// Warnings describe damage in the file, for an admin.
	Warnings []string
}

// Note is one sound packet.
type Note struct {
	At time.Duration
	// Sound is the game's full sound name. StandIn replaces it for clients
	// without trumpets, and is otherwise the same.
	Sound, StandIn string
	// Pitch runs from 0.5 to 2.
	Pitch float32
	// Volume is above 0 and at most 1.
	Volume float32
	// Pan runs from -1 (left) to 1 (right).
	Pan float32
}
