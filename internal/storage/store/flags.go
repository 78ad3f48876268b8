package store

import (
	"slices"
	"strings"

	"github.com/google/uuid"
)

const rolePrefix, bindingPrefix = "role:", "listed:"

// RoleFlag is the flag of a role that has none of its own.
func RoleFlag(id string) Flag { return Flag(rolePrefix + id) }

// Role undoes RoleFlag.
func (f Flag) Role() (id string, ok bool) { return strings.CutPrefix(string(f), rolePrefix) }

// Binding is the flag of the account that a name stands for, in the config's list of those who have another flag.
func Binding(list Flag, name string) Flag {
	return bindingPrefix + list + ":" + Flag(strings.ToLower(name))
}

func (f Flag) isBinding() bool { return strings.HasPrefix(string(f), bindingPrefix) }

func (f Flag) known() bool {
	_, isRole := f.Role()
	return isRole || f.isBinding() || slices.Contains([]Flag{Op, VIP, Allowed}, f)
}

// BoundNames lists the names that stand for the player in the config's list of those who have a flag.
func (p *Profile) BoundNames(list Flag) (names []string) {
	for _, flag := range p.Flags {
		if name, ok := strings.CutPrefix(string(flag), string(Binding(list, ""))); ok {
			names = append(names, name)
		}
	}
	return names
}

// Has reports whether a flag is set.
func (p *Profile) Has(flag Flag) bool {
	return flag == Op && p.Op || flag == VIP && p.VIP || flag == Allowed && p.Allowed || slices.Contains(p.Flags, flag)
}

// Mark sets or clears the mark's flag in the profile.
func (p *Profile) Mark(m Mark) {
	switch m.Flag {
	case Op:
		p.Op = m.On
	case VIP:
		p.VIP = m.On
	case Allowed:
		p.Allowed = m.On
	default:
		p.Flags = slices.DeleteFunc(slices.Clone(p.Flags), func(flag Flag) bool { return flag == m.Flag })
		if m.On {
			p.Flags = append(p.Flags, m.Flag)
		}
	}
}

// ApplyMarks sets or clears the profile's flags by the marks that name its player. If one binds their name to another
// account, they are a namesake.
func (p *Profile) ApplyMarks(marks []Mark) {
	ownName := ":" + strings.ToLower(p.Name)
	for _, m := range marks {
		switch byName := m.Player.ID == uuid.Nil; {
		case byName && strings.EqualFold(m.Player.Name, p.Name), !byName && m.Player.ID == p.ID:
			p.Mark(m)
		case m.Flag.isBinding() && strings.HasSuffix(string(m.Flag), ownName):
			p.Namesake = true
		}
	}
}
