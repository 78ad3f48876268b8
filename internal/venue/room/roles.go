package room

import (
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// RightsOf works out the rights of a player, who need not be online. Any goroutine may call it.
func (e *Env) RightsOf(profile *store.Profile) *Rights {
	rights := &Rights{granted: map[Permission]bool{}}
	if e.IsAdmin(profile) {
		rights.roles = append(rights.roles, AdminRole)
	}
	for permission, role := range e.Defaults {
		if role == PlayerRole || rights.Has(AdminRole) {
			rights.granted[permission] = true
		}
	}
	return rights
}

// IsAdmin reports whether a player is an admin, by the config or by /op.
func (e *Env) IsAdmin(profile *store.Profile) bool {
	admins := e.Content().Config.Server.Admins
	if e.Authenticated && profile.Fallback { // Without the database, nobody knows which account had the name first.
		return profile.Op || admins.Has("", profile.ID)
	}
	return e.Demo || profile.Op || e.isListed(admins.Has, profile)
}

// IsVIP reports whether a player is a VIP, by the config or by /vip.
func (e *Env) IsVIP(profile *store.Profile) bool {
	return profile.VIP || e.isListed(e.Content().Config.Server.VIPs.Has, profile)
}

// isListed binds a name in the config to the first account that logged in under it, since Minecraft names can be
// given up and taken by someone else.
func (e *Env) isListed(has func(name string, id [16]byte) bool, profile *store.Profile) bool {
	if e.Authenticated && profile.Namesake {
		return has("", profile.ID)
	}
	return has(profile.Name, profile.ID)
}

// Barred is the message for a player who is banned or not on the allow-list, and nil for anyone else.
func (e *Env) Barred(profile *store.Profile, language *lang.Language) text.Text {
	ban := e.Storage.Sanction(profile.Player, store.Ban)
	switch list := e.Content().Config.Server.AllowList; {
	case ban != nil:
		return language.Say("door.banned", lang.String("reason", ban.Reason))
	case list.Enabled && !e.IsAdmin(profile) && !profile.Allowed && !e.isListed(list.Names.Has, profile):
		return language.Say("door.not-allowed")
	}
	return nil
}
