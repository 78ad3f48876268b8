package room

import (
	"maps"
	"slices"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/input/permission"
)

// Permission names the right to do something, such as "contesthall.ban".
type Permission string

// Permissions that are not a command's.
const (
	JoinWhenFull Permission = "contesthall.door.full"
	JoinUnlisted Permission = "contesthall.door.unlisted"
	PlayVIPGames Permission = "contesthall.perk.games"
	EarnAsVIP    Permission = "contesthall.perk.multiplier"
	WatchPrivate Permission = "contesthall.contest.spectate.private"
)

// Permissions of commands that are also asked for elsewhere, since a menu or a booth does the same.
const (
	EnterContests Permission = "contesthall.contest.join"
	WatchContests Permission = "contesthall.contest.spectate"
	WatchGames    Permission = "contesthall.watch"
	PlayGames     Permission = "contesthall.play"
	RaceGhosts    Permission = "contesthall.race"
	Reload        Permission = "contesthall.hall.reload"
)

// Role is the id of a set of permissions.
type Role string

// The ready-made roles. Everyone is a player, a moderator inherits helper, and an admin has all but a VIP's perks.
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

// Roles lists those that were given.
func (r *Rights) Roles() []Role { return slices.Clone(r.roles) }

// RoleTable says what each role may do under one config. It never changes, so goroutines may share it.
type RoleTable struct {
	// ids has the ready-made roles, then the config's own.
	ids []Role
	all []Permission
	// own has what each role itself gives (true) or takes away (false).
	own map[Role]map[Permission]bool
	// ancestors has all that each role inherits, however far up.
	ancestors map[Role][]Role
	// plain is the rights of someone with no role, which most players share.
	plain *Rights
}

// newRoleTable adds a config's roles to the ready-made ones.
func newRoleTable(defaults Defaults, loaded *config.Config) *RoleTable {
	t := &RoleTable{
		ids: []Role{PlayerRole, VIPRole, HelperRole, ModeratorRole, AdminRole},
		all: slices.Collect(maps.Keys(defaults)),
		own: map[Role]map[Permission]bool{}, ancestors: map[Role][]Role{},
	}
	for _, hall := range loaded.Halls {
		t.all = append(t.all, Permission(hall.Permission))
	}
	for _, game := range loaded.Games.ByID {
		t.all = append(t.all, Permission(game.Permission))
	}
	slices.Sort(t.all)
	t.all = slices.DeleteFunc(slices.Compact(t.all), func(name Permission) bool { return name == "" })
	lines, parents := map[Role][]string{}, map[Role][]Role{ModeratorRole: {HelperRole}}
	for _, role := range loaded.Roles {
		id := Role(role.ID)
		if lines[id] = role.Permissions; !slices.Contains(t.ids, id) {
			t.ids = append(t.ids, id)
		}
		for _, parent := range role.Inherits {
			parents[id] = append(parents[id], Role(parent))
		}
	}
	everyones := lineage(parents, PlayerRole)
	for _, id := range t.ids {
		if t.ancestors[id] = lineage(parents, id)[1:]; !slices.Contains(everyones, id) {
			t.ancestors[id] = append(t.ancestors[id], everyones...)
		}
		t.own[id] = map[Permission]bool{}
		for _, name := range t.all {
			if given, covered := permission.Decide(lines[id], string(name)); covered {
				t.own[id][name] = given
			} else if defaults[name] == id || id == AdminRole && defaults[name] != VIPRole {
				t.own[id][name] = true
			}
		}
	}
	t.plain = t.Rights()
	return t
}

// lineage is a role, then all that it inherits.
func lineage(parents map[Role][]Role, role Role) []Role {
	found := []Role{role}
	for i := 0; i < len(found); i++ {
		for _, parent := range parents[found[i]] {
			if !slices.Contains(found, parent) {
				found = append(found, parent)
			}
		}
	}
	return found
}

// Roles lists them all, the ready-made ones first.
func (t *RoleTable) Roles() []Role { return slices.Clone(t.ids) }

// Permissions lists them all, sorted.
func (t *RoleTable) Permissions() []Permission { return slices.Clone(t.all) }

// Rights are those of someone who was given these roles.
func (t *RoleTable) Rights(given ...Role) *Rights {
	if len(given) == 0 && t.plain != nil {
		return t.plain
	}
	rights, held := &Rights{roles: given, granted: map[Permission]bool{}}, append([]Role{PlayerRole}, given...)
	for _, role := range held {
		held = append(held, t.ancestors[role]...)
	}
	slices.Sort(held)
	held = slices.Compact(held)
	for _, name := range t.all {
		if rights.Has(AdminRole) && t.own[AdminRole][name] || t.gives(held, name) {
			rights.granted[name] = true
		}
	}
	return rights
}

// gives lets a role overrule those that it inherits. Among the rest, taking away wins.
func (t *RoleTable) gives(held []Role, name Permission) (given bool) {
	for _, role := range held {
		overrules := func(heir Role) bool {
			_, says := t.own[heir][name]
			return says && slices.Contains(t.ancestors[heir], role)
		}
		if own, says := t.own[role][name]; says && !slices.ContainsFunc(held, overrules) {
			if given = own; !given {
				return false
			}
		}
	}
	return given
}

// Mentions lists the permissions that a role gives or takes away, itself or by inheriting, apart from what everyone
// has. They are sorted.
func (t *RoleTable) Mentions(role Role) []Permission {
	roles := slices.DeleteFunc(append([]Role{role}, t.ancestors[role]...), func(r Role) bool {
		return r == PlayerRole || slices.Contains(t.ancestors[PlayerRole], r)
	})
	return slices.DeleteFunc(t.Permissions(), func(name Permission) bool {
		return !slices.ContainsFunc(roles, func(r Role) bool {
			_, says := t.own[r][name]
			return says
		})
	})
}

// With lists the roles that are enough for a permission.
func (t *RoleTable) With(name Permission) []Role {
	return slices.DeleteFunc(t.Roles(), func(role Role) bool { return !t.Rights(role).Can(name) })
}
