package you

import (
	"context"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// mostLines is how much news a player is told when they join.
const mostLines = 3

// News reads what one feature has to tell a player who has joined, which is nil for nothing. It runs on the goroutine
// that all lookups share.
type News func(ctx context.Context, s *store.Store, player uuid.UUID) (Line, error)

// Line words some news, or returns nil. It runs in the player's room, and only if what it returns will be sent.
type Line func(*room.Player) text.Text

// Known is news that needs no lookup.
func Known(line Line) News {
	return func(context.Context, *store.Store, uuid.UUID) (Line, error) { return line, nil }
}

// Greet tells a player who has just joined the first lines of their news. It does not wait.
func Greet(p *room.Player, sources []News) {
	if !p.Env.Content().Config.Progress.News {
		return
	}
	read := func(ctx context.Context, s *store.Store) (lines []Line, _ error) {
		for _, news := range sources {
			if line, err := news(ctx, s, p.UUID()); err != nil {
				p.Env.Log.Warn("news cannot be read", "uuid", p.UUID(), "error", err)
			} else if line != nil {
				lines = append(lines, line)
			}
		}
		return lines, nil
	}
	// If too many lookups are waiting, the news keeps until the next visit.
	_ = queue.Read(p.Env.Storage, read, func(lines []Line, _ error) { p.PostInRoom(func() { tell(p, lines) }) })
}

func tell(p *room.Player, lines []Line) {
	told := 0
	for _, line := range lines {
		if words := line(p); words != nil {
			p.Chat(words)
			if told++; told == mostLines {
				return
			}
		}
	}
}
