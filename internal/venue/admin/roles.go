package admin

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/room"
)

func roleIDs(c *command.Caller) (ids []string) {
	for _, role := range c.Env.Roles().Roles() {
		ids = append(ids, string(role))
	}
	return ids
}

// RoleListCommand is /role list.
func RoleListCommand() command.Action {
	return command.Do1(command.OneOf("[ROLE]", "role", roleIDs), listRole)
}

func listRole(c *command.Caller, id string) {
	table, role := c.Env.Roles(), room.Role(id)
	if id == "" {
		c.Tell("role.all", lang.String("roles", room.JoinRoles(table.Roles())))
		return
	}
	if role == room.PlayerRole {
		c.Tell("role.players", lang.String("role", id), lang.Nested("players", "role.everyone", ""))
		return
	}
	marks := func(ctx context.Context, s *store.Store) ([]store.Mark, error) { return s.Marks(ctx) }
	command.Lookup(c, nil, marks, func(marks []store.Mark) {
		names := slices.Clone(c.Env.Listed(role.Flag()))
		for _, m := range marks {
			if m.Flag == role.Flag() {
				names = append(names, cmp.Or(m.Player.Name, m.Player.ID.String()))
			}
		}
		slices.Sort(names)
		players := lang.String("players", shortList(slices.Compact(names)))
		if len(names) == 0 {
			players = lang.Nested("players", "role.nobody", "")
		}
		c.Tell("role.players", lang.String("role", id), players)
		tellRights(c, table.Rights(role))
	})
}

// RoleInfoCommand is /role info.
func RoleInfoCommand() command.Action {
	return command.Do1(command.Player("PLAYER"), func(c *command.Caller, who command.Target) {
		show := func(rights *room.Rights) {
			roles := room.JoinRoles(append([]room.Role{room.PlayerRole}, rights.Roles()...))
			c.Tell("role.of-player", messages.Player(who.Name()), lang.String("roles", roles))
			tellRights(c, rights)
		}
		if who.Online != nil {
			show(who.Online.Rights())
			return
		}
		command.Lookup(c, nil, command.ProfileOf(who), func(profile store.Profile) {
			if rights := c.Env.RightsOf(&profile); len(rights.Roles()) == 0 {
				c.WithAccount(who, func(command.Target) { show(rights) })
			} else {
				show(rights)
				c.WarnIfNew(who)
			}
		})
	})
}

// tellRights says how some rights differ from everyone's.
func tellRights(c *command.Caller, rights *room.Rights) {
	if rights.Has(room.AdminRole) {
		c.Tell("role.all-powers")
		return
	}
	table := c.Env.Roles()
	tell := func(key string, with, without *room.Rights) {
		var names []string
		for _, name := range table.Permissions() {
			if with.Can(name) && !without.Can(name) {
				names = append(names, string(name))
			}
		}
		if len(names) > 0 {
			c.Tell(key, lang.String("permissions", shortList(names)))
		}
	}
	tell("role.gains", rights, table.Rights())
	tell("role.loses", table.Rights(), rights)
}

// shortList keeps a list to what one chat message can hold.
func shortList(names []string) string {
	const most = 100
	if len(names) > most {
		return strings.Join(names[:most], ", ") + ", ..."
	}
	return strings.Join(names, ", ")
}
