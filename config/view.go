package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/input/yamlread"
	"github.com/contesthall/contesthall/minigames"
)

// View is how a game is shown and played.
type View string

// The views. Every game has a board.
const (
	ArenaView View = "arena"
	BoardView View = "board"
)

// viewKey declares a view that stays empty unless it is given, and then follows a wider key.
func viewKey(field *View, help string) key {
	return declare("view", choice(field, ArenaView, BoardView).shownAs(func() any {
		if *field == "" {
			return nil
		}
		return *field
	}), help)
}

// gameViewKeys declares one game's view, unless the game has a setting of that name.
func gameViewKeys(game *minigames.Definition, field *View, help string) []key {
	if slices.ContainsFunc(game.Settings, func(s minigames.Setting) bool {
		name, _, _ := strings.Cut(s.Key, ".")
		return suggest.Fold(name) == "view"
	}) {
		return nil
	}
	k := viewKey(field, help)
	k.value = k.then(func(n *yamlread.Node) {
		if *field == ArenaView && game.Arena == nil {
			n.Warnf("%s has no arena, so it is played on a board; remove this key", game.ID)
		}
	})
	return []key{k}
}

// sharedViewKeys declares the view of all the games in a section, unless a game has that name.
func (l *loader) sharedViewKeys(field *View, help string) []key {
	if l.Games.Find("view") != nil {
		return nil
	}
	return []key{viewKey(field, help)}
}

// finishViews gives each game, in free play and in every hall, the view of the nearest key that is set.
func (l *loader) finishViews() {
	free, halls := &l.config.Games, l.config.Halls
	for _, game := range l.Games {
		nearest := func(views ...View) View {
			if game.Arena == nil {
				return BoardView
			}
			return cmp.Or(views...)
		}
		own := free.ByID[game.ID]
		own.View = nearest(own.View, free.view, ArenaView)
		for _, hall := range halls {
			hall.Views[game.ID] = nearest(hall.Views[game.ID], hall.view, own.View)
		}
	}
}

// hallViewKeys is gameViewKeys for a hall, which holds its views in a map.
func hallViewKeys(h *Hall, game *minigames.Definition) []key {
	view := h.Views[game.ID]
	keys := gameViewKeys(game, &view, "For this game in this hall.")
	for i, k := range keys {
		keys[i].value = k.then(func(*yamlread.Node) { h.Views[game.ID] = view })
	}
	return keys
}
