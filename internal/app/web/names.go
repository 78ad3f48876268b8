package web

import (
	"cmp"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
)

// names turns ids into display names, by the current config. An id that it no longer has shows as itself.
type names struct{ snapshot func() *content.Snapshot }

func (n names) say(key, fallback string) string {
	if language := n.language(); language.Has(key) {
		return language.Say(key).String()
	}
	return fallback
}

// of names the ids of one kind, such as ranks.
func (n names) of(kind string) func(id string) string {
	return func(id string) string { return n.say(kind+"."+id, id) }
}

func (n names) game(id string) string { return n.say(lang.GameKey(id, "name"), id) }

// hasGame is false for a stored run's game that is not in the server's list.
func (n names) hasGame(id string) bool { return n.snapshot().Games.Find(id) != nil }

// offersGame is false for a game that nobody can play here.
func (n names) offersGame(id string) bool { return accessTo(n.snapshot().Config, id) != switchedOff }

// gameText is one of a game's own in a view. It is empty if it needs a run to complete it.
func (n names) gameText(id string, view config.View, name string) string {
	words := n.say(lang.GameKey(id, name), "")
	if view == config.ArenaView {
		words = n.say(lang.GameKey(id, "arena-"+name), words)
	}
	if len(lang.Placeholders(words)) > 0 {
		return ""
	}
	return words
}

func (n names) icon(id string) string {
	if game := n.snapshot().Games.Find(id); game != nil {
		return game.Icon
	}
	return "stone"
}

// motd is the two lines of the server list.
func (n names) motd() (first, second string) {
	first, second, _ = strings.Cut(text.Styled(n.snapshot().Config.Server.MOTD).String(), "\n")
	return strings.TrimSpace(first), strings.TrimSpace(second)
}

// site is the server's name.
func (n names) site() string {
	name, _ := n.motd()
	return cmp.Or(name, "contesthall")
}

func (n names) tagline() string {
	_, tagline := n.motd()
	return tagline
}

func (n names) hall(id string) string {
	for _, hall := range n.snapshot().Config.Halls {
		if hall.ID == id {
			return text.Styled(hall.DisplayName).String()
		}
	}
	return id
}

func (n names) findCategory(id string) config.Category {
	for _, hall := range n.snapshot().Config.Halls {
		if at := slices.IndexFunc(hall.Categories, func(c config.Category) bool { return c.ID == id }); at >= 0 {
			return hall.Categories[at]
		}
	}
	gone := config.Category{Colour: "light_gray"}
	gone.Name = id
	return gone
}

func (n names) category(id string) string {
	category := n.findCategory(id).Category
	name := text.Styled(category.Name).String()
	if category.ID != "" && messages.HasOwnName(category) {
		return name
	}
	return n.say("category."+id, name)
}

func (n names) dye(category string) string { return "dye-" + n.findCategory(category).Colour }

// categories lists those of every hall, once each.
func (n names) categories() []string {
	var ids []string
	for _, hall := range n.snapshot().Config.Halls {
		for _, category := range hall.Categories {
			if !slices.Contains(ids, category.ID) {
				ids = append(ids, category.ID)
			}
		}
	}
	return ids
}
