package room

import (
	"maps"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// Flag is how the store records that someone was given the role.
func (r Role) Flag() store.Flag {
	switch r {
	case AdminRole:
		return store.Op
	case VIPRole:
		return store.VIP
	}
	return store.RoleFlag(string(r))
}

// JoinRoles lists roles for people to read.
func JoinRoles(roles []Role) string {
	ids := make([]string, len(roles))
	for i, role := range roles {
		ids[i] = string(role)
	}
	return strings.Join(ids, ", ")
}

// Listed is those to whom the config in force gives a flag, whatever the database says.
func (e *Env) Listed(flag store.Flag) (players config.Players) {
	loaded := e.Content().Config
	switch flag {
	case store.Op:
		players = loaded.Server.Admins
	case store.VIP:
		players = loaded.Server.VIPs
	case store.Allowed:
		players = loaded.Server.AllowList.Names
	}
	for _, role := range loaded.Roles {
		if Role(role.ID).Flag() == flag {
			return slices.Concat(players, role.Players)
		}
	}
	return players
}

// IsListed reports whether the config gives a player a flag. Minecraft names can be given up and taken by someone else,
// so where accounts are checked, a name stands for the first account that had it here, and stays with that one.
func (e *Env) IsListed(flag store.Flag, profile *store.Profile) bool {
	listed := e.Listed(flag)
	if !e.Authenticated {
		return listed.Has(profile.Name, profile.ID)
	}
	// Without the database nobody knows who had the name first. That risk is taken only for VIPs and the allow-list.
	ownsName := !profile.Namesake && (!profile.Fallback || flag == store.VIP || flag == store.Allowed)
	isListed := func(name string) bool { return listed.Has(name, profile.ID) }
	return isListed("") || ownsName && isListed(profile.Name) || slices.ContainsFunc(profile.BoundNames(flag), isListed)
}

// RightsOf works out the rights of a player, who need not be online. Any goroutine may call it.
func (e *Env) RightsOf(profile *store.Profile) *Rights {
	table := e.Roles()
	return table.Rights(slices.DeleteFunc(table.Roles(), func(role Role) bool {
		has := profile.Has(role.Flag()) || e.IsListed(role.Flag(), profile) || role == AdminRole && e.Demo
		return role == PlayerRole || !has
	})...)
}

// Can reports whether the player has a permission, as of their last Refresh. Any goroutine may call it.
func (p *Player) Can(permission Permission) bool { return p.Rights().Can(permission) }

// Rights are the player's, as of their last Refresh. Any goroutine may call it.
func (p *Player) Rights() *Rights { return p.rights.Load() }

// refreshRights reports whether the player's permissions have changed.
func (p *Player) refreshRights() bool {
	p.bindName()
	rights := p.Env.RightsOf(&p.Profile)
	return !maps.Equal(rights.granted, p.rights.Swap(rights).granted)
}

// bindName records which of the config's lists have the player's name, so that those follow them through a rename.
func (p *Player) bindName() {
	if !p.Env.Authenticated || p.Profile.Fallback {
		return
	}
	flags := []store.Flag{store.Allowed}
	for _, role := range p.Env.Roles().ids {
		flags = append(flags, role.Flag())
	}
	for _, flag := range flags {
		binding := store.Mark{Player: p.Profile.Player, Flag: store.Binding(flag, p.Name()), On: true}
		switch {
		case p.Profile.Has(binding.Flag) || !p.Env.Listed(flag).Has(p.Name(), [16]byte{}):
		case !p.Profile.Namesake:
			p.Profile.Mark(binding)
			p.Env.Storage.Mark(binding, nil)
		case !p.warnedOfName && !p.Env.IsListed(flag, &p.Profile):
			p.warnedOfName = true
			p.Env.Log.Warn("a name in the config was another account's first; if you mean this one, list its UUID",
				"player", p.Name(), "uuid", p.Profile.ID)
		}
	}
}

// Mark gives the player a flag or takes it, tells them of a role, and removes them if they may no longer be here. It
// stores nothing.
func (p *Player) Mark(mark store.Mark) {
	if p.Profile.Has(mark.Flag) == mark.On {
		return
	}
	before := p.Rights()
	p.Profile.Mark(mark)
	p.Recheck()
	for _, role := range p.Env.Roles().ids {
		if has := p.Rights().Has(role); has != before.Has(role) {
			p.Chat(SayMarked(p.Language, role.Flag(), has, p.Name()))
		}
	}
}

// SayMarked says that a player now has a role or a place on the allow-list, or no longer has.
func SayMarked(language *lang.Language, flag store.Flag, on bool, name string) text.Text {
	key, state := string(flag), "-off"
	if on {
		state = "-on"
	}
	role, isRole := flag.Role()
	if isRole {
		key = "role"
	}
	return language.Say("mark."+key+state, messages.Player(name), lang.String("role", role))
}

// Recheck is Refresh, but also removes a player who would now be refused at the door.
func (p *Player) Recheck() {
	p.Refresh()
	if reason := p.Env.Barred(&p.Profile, p.Language); reason != nil {
		p.Kick(reason)
	}
}

// OpenTo fills a message's {roles} with those that have a permission.
func (e *Env) OpenTo(permission Permission) lang.Arg {
	return lang.String("roles", JoinRoles(e.Roles().With(permission)))
}

// SayLacks says that the player may not use a command, which is given without its slash.
func (p *Player) SayLacks(command string, permission Permission) text.Text {
	return p.Say("permission-lacking", lang.String("command", command), lang.String("permission", string(permission)))
}

// Barred is the message for a player who is not on the allow-list, and nil for anyone else.
func (e *Env) Barred(profile *store.Profile, language *lang.Language) text.Text {
	if e.Content().Config.Server.AllowList.Enabled && !profile.Allowed && !e.IsListed(store.Allowed, profile) &&
		!e.RightsOf(profile).Can(JoinUnlisted) {
		return language.Say("door.not-allowed")
	}
	return nil
}
