package config

import (
	"slices"
	"strings"
	"unicode"

	"github.com/contesthall/contesthall/internal/input/permission"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/input/yamlread"
)

const maxRoleLines = 1000

// Role is an entry of the roles section. For a ready-made role, it is what the file adds to that.
type Role struct {
	ID string // lower case, with dashes
	// Inherits are the ids of other roles. None leads back to this one.
	Inherits []string
	// Permissions are names and wildcards in lower case. One that starts with - is taken away.
	Permissions []string
	Players     Players
}

func readyMadeRoles() []string { return []string{"player", "vip", "helper", "moderator", "admin"} }

// roleID also knows LuckPerms' name for the role that everyone has.
func roleID(id string, among []string) string {
	if id == "default" {
		return "player"
	}
	return spelling(id, among)
}

// roles must be read after the games and the halls, since those may ask for permissions of their own.
func (l *loader) roles(field *[]Role) value {
	start := func(id string) Role { return Role{ID: roleID(id, readyMadeRoles())} }
	return named(field, "ROLE", start, func(r Role) string { return r.ID }, l.role)
}

func (l *loader) role(r *Role) value {
	permissions := words(l, &r.Permissions, maxRoleLines, func(line *string) value { return l.roleLine(r, line) })
	v := section(
		declare("inherits", words(l, &r.Inherits, maxEntries, parentRole), "It has their permissions too."),
		declare("permissions", permissions, "Added. contesthall.hall.* is a wildcard; a leading - takes one away."),
		declare("players", l.players(&r.Players), "Besides those from /role give."),
	)
	read, schema := v.read, v.schema
	v.read = func(n *yamlread.Node) {
		if n.IsList() {
			permissions.read(n)
		} else {
			read(n)
		}
		if slices.ContainsFunc(l.config.Roles, func(other Role) bool { return other.ID == r.ID }) {
			n.Errorf("the role %s is already set above; keep one of the two", r.ID)
		}
		l.roleNodes = append(l.roleNodes, n)
	}
	v.schema = func() object { return schema().with("type", []string{"object", "array", "null"}) }
	return v
}

func parentRole(field *string) value {
	return single(field, "roles", typed("string"), func(n *yamlread.Node) (string, bool) {
		word, ok := n.Word()
		if !ok {
			return "", false
		}
		return readID(n, word, "-")
	})
}

func (l *loader) roleLine(r *Role, field *string) value {
	return single(field, "permissions", typed("string"), func(n *yamlread.Node) (string, bool) {
		if n.IsSection() || n.IsList() {
			n.Errorf("write each permission as one item of a list, such as [contesthall.kick, -contesthall.ban]; " +
				"a - with no space after it takes one away")
			return "", false
		}
		word, ok := n.Word()
		line := strings.ToLower(word)
		known := slices.Concat(l.Permissions, l.config.askedPermissions())
		covered := func(name string) bool { return permission.Covers(line, name) }
		switch {
		case !ok:
		case r.ID == "admin" && strings.HasPrefix(line, "-"):
			n.Errorf("nothing can be taken from admin; put this in a role of your own that has inherits: [admin]")
		case !isPermission(strings.TrimPrefix(line, "-"), true) ||
			l.Permissions != nil && !slices.ContainsFunc(known, covered):
			n.Errorf("%s is not a permission%s; docs/play/commands.md lists the server's, "+
				"and a hall or a game may ask for one of yours", yamlread.Quote(word), nearestLine(line, known))
		default:
			return line, true
		}
		return "", false
	})
}

func isPermission(name string, orWildcard bool) bool {
	const longest = 100
	if start, wild := strings.CutSuffix(name, "*"); wild && orWildcard {
		return (start == "" || strings.HasSuffix(start, ".")) && isPermission(start+"x", false)
	}
	isForeign := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) && !strings.ContainsRune("_-.", r) }
	return len(name) <= longest && !strings.HasPrefix(name, "-") && !strings.ContainsFunc(name, isForeign) &&
		!slices.Contains(strings.Split(name, "."), "")
}

// nearestLine suggests a permission or a wildcard. It also goes by what follows the first dot, so that it can answer
// a command's name or another plugin's permission.
func nearestLine(line string, known []string) string {
	pattern, taken := strings.CutPrefix(line, "-")
	pattern, wild := strings.CutSuffix(strings.ReplaceAll(strings.TrimPrefix(pattern, "/"), " ", "."), "*")
	pattern = strings.TrimSuffix(pattern, ".")
	byRest := map[string]string{}
	var rests []string
	for _, name := range slices.Concat(known, []string{strings.TrimSuffix(permission.Prefix, ".")}) {
		for parts := strings.Split(name, "."); len(parts) > 0; parts = parts[:len(parts)-1] {
			if start := strings.Join(parts, "."); wild || slices.Contains(known, start) {
				rest := strings.TrimPrefix(start, permission.Prefix)
				byRest[rest], rests = start, append(rests, rest)
			}
		}
	}
	_, afterDot, _ := strings.Cut(pattern, ".")
	for _, typed := range []string{afterDot, pattern} {
		if rest, ok := suggest.Nearest(typed, rests); ok {
			meant := byRest[rest]
			if wild {
				meant += ".*"
			}
			if taken {
				meant = "-" + meant
			}
			return " (did you mean " + yamlread.Quote(meant) + "?)"
		}
	}
	return ""
}

// askedPermission declares the permission that a hall or a game asks of its players.
func (l *loader) askedPermission(field *string) value {
	return single(field, "permission", typed("string"), func(n *yamlread.Node) (string, bool) {
		word, ok := n.Word()
		if !ok || isNone(word) {
			return "", ok
		}
		name := strings.ToLower(word)
		if !isPermission(name, false) {
			n.Errorf("%s cannot be a permission; use words joined by dots, such as halls.gold", yamlread.Quote(word))
			return "", false
		}
		l.askedNodes = append(l.askedNodes, n.WithText(name))
		return name, true
	})
}

// askedPermissions lists those that halls and games ask for, sorted.
func (c *Config) askedPermissions() (names []string) {
	for _, hall := range c.Halls {
		names = append(names, hall.Permission)
	}
	for _, game := range c.Games.ByID {
		names = append(names, game.Permission)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// finishRoles checks what the roles inherit, and that someone can have each permission that is asked for.
func (l *loader) finishRoles() {
	roles, ids := l.config.Roles, readyMadeRoles()
	parents := map[string][]string{"moderator": {"helper"}}
	for _, role := range roles {
		if !slices.Contains(ids, role.ID) {
			ids = append(ids, role.ID)
		}
	}
	for i, role := range roles {
		for j, written := range role.Inherits {
			id, at := roleID(written, ids), l.roleNodes[i].Get("inherits")
			switch role.Inherits[j] = id; {
			case !slices.Contains(ids, id):
				at.Errorf("%s is not a role%s; use one of: %s",
					yamlread.Quote(id), yamlread.DidYouMean(id, ids), strings.Join(ids, ", "))
			case leadsTo(parents, id, role.ID):
				at.Errorf("%s cannot inherit %s, since that leads back to %[1]s", role.ID, id)
			default:
				parents[role.ID] = append(parents[role.ID], id)
			}
		}
	}
	for _, n := range l.askedNodes {
		name, _ := n.Word()
		gives := func(role Role) bool {
			given, _ := permission.Decide(role.Permissions, name)
			return given
		}
		if l.Permissions != nil && !slices.Contains(l.Permissions, name) && !slices.ContainsFunc(roles, gives) {
			n.Warnf("no role has %s, so only admins may play here; add it to a role's permissions", name)
		}
	}
}

func leadsTo(parents map[string][]string, from, to string) bool {
	reached := []string{from}
	for i := 0; i < len(reached); i++ {
		for _, parent := range parents[reached[i]] {
			if !slices.Contains(reached, parent) {
				reached = append(reached, parent)
			}
		}
	}
	return slices.Contains(reached, to)
}
