package room

import "github.com/contesthall/contesthall/internal/mc/text"

// Parties knows who plays together. Unless its comment says otherwise, a method is for the goroutine of p's room.
type Parties interface {
	// Members lists the ids of a player's party, leader first, or none. Any goroutine may call it.
	Members(p *Player) []string
	// Followers lists the other members who are online, if the player leads a party. Other rooms may own them.
	Followers(p *Player) []*Player
	// Lead runs follow, on their own goroutine, for each of the Followers who is not competing.
	Lead(p *Player, follow func(member *Player))
	// Gather asks the Followers to play something that has so many places, and tells those who cannot why not. Admits
	// may be nil, and otherwise runs for one of them at a time, on their own goroutine. Then runs on p's: at once if
	// there is nobody to ask, and never if p disconnects first.
	Gather(p *Player, places int, admits func(*Player) (refusal text.Text, ok bool), then func(Group))
	// AskLeader passes a member's wish to play on to their leader, as a button for a command with its slash. It
	// reports false if the player may go ahead: they lead, have no party, or their leader is in a contest.
	AskLeader(p *Player, line string, what func(*Player) text.Text) bool
	Disconnected(p *Player)
}

// Group is players who go somewhere together. Other rooms may own all but the first.
type Group struct {
	// Players starts with the one who chose where to go.
	Players []*Player
	// Audience come to watch, since there is no place for them or they may not enter.
	Audience []*Player
	// Private keeps others out.
	Private bool
}
