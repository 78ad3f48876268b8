package partner

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"
)

const longestName = 16

// Command is /partner.
func Command() command.Action {
	animal := command.Text("[ANIMAL]").Suggesting(speciesIDs)
	return command.Do1(animal, func(c *command.Caller, typed string) {
		if typed == "" {
			openMenu(c)
		} else if id, ok := c.Choose("partner", typed, speciesIDs(c)); ok {
			choose(c.Player, id)
		}
	})
}

func speciesIDs(c *command.Caller) (ids []string) {
	for _, species := range c.Content.Config.Roster.Partners {
		ids = append(ids, species.ID)
	}
	return ids
}

func choose(p *room.Player, id string) {
	p.Profile.Partner = id
	p.Env.Storage.SavePreferences(store.Preferences{Player: p.Profile.Player, Partner: &id}, nil)
	p.ShowProfile()
	if p.Competing() {
		p.Tell("partner-menu.chosen-later", messages.Partner(id))
	} else {
		p.Tell("partner-menu.chosen", messages.Partner(id))
	}
}

// NameCommand is /partner name. If mayShow reports false, it has told the player why.
func NameCommand(mayShow func(p *room.Player, name string) bool) command.Action {
	return command.Do1(command.Text("NAME"), func(c *command.Caller, typed string) {
		if name := norm.NFC.String(typed); !isName(name) {
			c.Tell("growth.bad-name", lang.Int("most", longestName))
		} else if mayShow(c.Player, name) {
			species := Of(c.Player, c.Content.Config.Roster).ID
			edit(c.Player, store.PartnerEdit{Species: species, Name: &name})
			c.Tell("growth.named", messages.Partner(species), lang.String("name", name))
		}
	})
}

// isName allows no colour code, web address or invisible letter.
func isName(name string) bool {
	isLetter := func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit) }
	isRefused := func(r rune) bool {
		return unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector) ||
			!isLetter(r) && !unicode.IsMark(r) && !strings.ContainsRune(" -_'’", r)
	}
	return utf8.RuneCountInString(name) <= longestName && strings.ContainsFunc(name, isLetter) &&
		!strings.ContainsFunc(name, isRefused)
}

// UnnameCommand is /partner unname.
func UnnameCommand() command.Action {
	return command.Do(func(c *command.Caller) {
		species := Of(c.Player, c.Content.Config.Roster).ID
		edit(c.Player, store.PartnerEdit{Species: species, Name: new("")})
		c.Tell("growth.unnamed", messages.Partner(species))
	})
}

// ClearNamesCommand is /partner clearnames, with which staff clear the names of all of a player's partners.
func ClearNamesCommand() command.Action {
	return command.Do1(command.Player("PLAYER"), func(c *command.Caller, who command.Target) {
		c.WithAccount(who, func(who command.Target) {
			command.Lookup(c, nil, command.ProfileOf(who), func(profile store.Profile) { clearNames(c, who, profile) })
		})
	})
}

func clearNames(c *command.Caller, who command.Target, profile store.Profile) {
	var names []string
	for _, own := range profile.Partners {
		if own.Name != "" {
			names = append(names, own.Name)
		}
	}
	if slices.Sort(names); len(names) == 0 {
		c.Tell("growth.no-names", messages.Player(who.Name()))
		return
	}
	c.Env.Storage.SavePreferences(store.Preferences{Player: who.Player, UnnamePartners: true},
		c.OnceSaved(who, func(store.Outcome) {
			c.Tell("growth.cleared", messages.Player(who.Name()), lang.String("names", strings.Join(names, ", ")))
		}))
	if p := who.Online; p != nil {
		p.Post(func() {
			for species, own := range p.Profile.Partners {
				own.Name = ""
				p.Profile.Partners[species] = own
			}
			p.Tell("growth.cleared-yours")
			p.ShowProfile()
		})
	}
}
