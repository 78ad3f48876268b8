package room

import (
	"maps"
	"slices"
)

// Permission names the right to do something, such as "contesthall.ban".
type Permission string

// Role is the id of a set of permissions.
type Role string

// The ready-made roles. Everyone is a player, a moderator has what a helper has, and an admin has everything.
const (
	PlayerRole    Role = "player"
	VIPRole       Role = "vip"
	HelperRole    Role = "helper"
	ModeratorRole Role = "moderator"
	AdminRole     Role = "admin"
)

// IsStaff reports whether a ready-made role is for those who run the server.
func (r Role) IsStaff() bool { return r == HelperRole || r == ModeratorRole || r == AdminRole }

// Defaults gives each of the server's own permissions the least ready-made role that has it.
type Defaults map[Permission]Role

// Rights is someone's roles and permissions at one moment. It never changes, so goroutines may share it.
type Rights struct {
	roles   []Role
	granted map[Permission]bool
}

// Can reports whether a permission is among the rights. Everyone has the empty one.
func (r *Rights) Can(permission Permission) bool { return permission == "" || r.granted[permission] }

// Has reports whether a role was given, and not only inherited.
func (r *Rights) Has(role Role) bool { return slices.Contains(r.roles, role) }

// Can reports whether the player has a permission, as of their last Refresh. Any goroutine may call it.
func (p *Player) Can(permission Permission) bool { return p.Rights().Can(permission) }

// Rights are the player's, as of their last Refresh. Any goroutine may call it.
func (p *Player) Rights() *Rights { return p.rights.Load() }

// refreshRights reports whether the player's permissions have changed.
func (p *Player) refreshRights() bool {
	rights := p.Env.RightsOf(&p.Profile)
	return !maps.Equal(rights.granted, p.rights.Swap(rights).granted)
}
