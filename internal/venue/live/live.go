// Package live describes a running venue to the web page and to admins. Its values are copies, and never change.
package live

import (
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// Venue is one server at one moment.
type Venue struct {
	Players int    `json:"players"`
	Halls   []Hall `json:"halls"`
}

// Hall is a hall and its running copies.
type Hall struct {
	ID         string    `json:"id"`
	Name       string    `json:"name"`
	Categories []string  `json:"categories"`
	Queue      int       `json:"queue"`
	Contests   []Contest `json:"contests"`
}

// NewHall describes a hall with nothing running.
func NewHall(hall *config.Hall) Hall {
	described := Hall{ID: hall.ID, Name: text.Styled(hall.DisplayName).String(), Contests: []Contest{}}
	for _, category := range hall.Categories {
		described.Categories = append(described.Categories, category.ID)
	}
	return described
}

// Contest is one that is running.
type Contest struct {
	Category string `json:"category"`
	Rank     string `json:"rank"`
	Phase    string `json:"phase"`
	Round    int    `json:"round"`
	// Game is empty until it is chosen.
	Game       string     `json:"game"`
	Spectators int        `json:"spectators"`
	Standings  []Standing `json:"standings"`
}

// Standing is a contestant's total so far, best first.
type Standing struct {
	Name  string  `json:"name"`
	Bot   bool    `json:"bot"`
	Total float64 `json:"total"`
}
