package music

import (
	"crypto/sha256"
	"fmt"

	"github.com/contesthall/contesthall/minigames"
)

// mostSummaries is every chart of 2,500 songs.
const mostSummaries = 20_000

// Summary is what a list shows of one chart.
type Summary struct {
	Rating, Notes int
	// Board is its leaderboard. It is empty if the chart cannot be played.
	Board string
}

type summaryKey struct {
	song fileVersion
	// setup is a hash of the game and all else that decides the leaderboard.
	setup [sha256.Size]byte
}

// Summarise describes the chart of a setup whose song is one of [Library.Songs]. It charts the song only the first
// time, and after the song or any saved chart has changed.
func (l *Library) Summarise(game *minigames.Definition, setup minigames.Setup, song *Entry) Summary {
	x := &l.index
	key := summaryKey{song.version, sha256.Sum256(fmt.Append(nil, game.ID, setup.Band, setup.Settings))}
	x.mu.Lock()
	if x.summaries == nil || len(x.summaries) >= mostSummaries {
		x.summaries = map[summaryKey]Summary{}
	}
	// A scan that finds a changed chart meanwhile drops this map, and so the summary that may be stale.
	summaries := x.summaries
	summary, known := summaries[key]
	x.mu.Unlock()
	if known {
		return summary
	}
	if setup, rhythm, err := l.Prepare(game, setup); err == nil {
		summary.Rating, summary.Notes = rhythm.Rating, len(rhythm.Chart)
		summary.Board, _ = game.Board(setup) // It is empty after an error.
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	summaries[key] = summary
	return summary
}
