//go:build linux

// Package mix is an evening's players: they walk and chat, watch, and play every game in contests, cups and free play.
package mix

import (
	"fmt"
	"strings"

	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/all"
)

// Games are the usual ones, but each deals the same puzzle whatever its seed. So players can work their moves out
// beforehand, and need not spend the server's cores on reading what they see. The server shares nothing between runs.
func Games() (games minigames.List) {
	for _, usual := range all.Games() {
		game := *usual
		game.Start = func(env *minigames.Env) minigames.Game {
			env.Rand = minigames.NewRand(1)
			return usual.Start(env)
		}
		games = append(games, &game)
	}
	return games
}

// Config has the default settings, but for every game in the pools and one appeal round, which leaves more time in
// games.
func Config() string {
	return fmt.Sprintf(`halls:
  main:
    categories: [cool]
    copies: 1000
    rounds: 1
    minigames: {selection-mode: sequential, pool: [%[1]s]}
cups:
  mixed: {pool: [%[1]s]}
`, strings.Join(all.Games().IDs(), ", "))
}
