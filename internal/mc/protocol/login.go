package protocol

import "github.com/google/uuid"

// LoginFinished gives an admitted player their profile. It follows the packet that turns compression on.
type LoginFinished struct {
	UUID       uuid.UUID
	Name       string
	Properties []Property
	// Session should be random. Only the newer versions are sent it.
	Session uuid.UUID
}

func (p LoginFinished) encode(e *encoder) {
	e.VarInt(e.tables.clientbound[Login].or("login_finished", ""))
	e.UUID(p.UUID)
	e.limited(p.Name, maxPlayerName)
	e.properties(p.Properties)
	switch {
	case e.version < v768:
		e.Bool(false) // strict error handling, with which any exception in the client would disconnect it
	case e.version >= v776:
		e.UUID(p.Session)
	}
}
