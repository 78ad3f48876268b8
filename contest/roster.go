package contest

import (
	_ "embed"
	"errors"
	"slices"

	"gopkg.in/yaml.v3"
)

// The shape of a roster.
const (
	RosterVersion   = 1
	MovesPerPartner = 4
	MaxStat         = 255
	MaxBase         = 100
)

//go:embed moves.yml
var rosterFile string

// Roster is the moves and partner species of a server.
type Roster struct {
	Version  int       `yaml:"version"`
	Moves    []Move    `yaml:"moves"`
	Partners []Species `yaml:"partners"`
}

// Move is something a partner performs.
type Move struct {
	ID        string   `yaml:"id"`
	Name      string   `yaml:"name"`
	Category  string   `yaml:"category"`
	Base      int      `yaml:"base"`
	FollowUps []string `yaml:"follow-ups"` // moves that make a combo in the round after this one
	Jam       bool     `yaml:"jam"`
	Icon      string   `yaml:"icon"`     // a Minecraft item, without its namespace
	Particle  string   `yaml:"particle"` // one of Particles
	Guard     bool     `yaml:"guard"`    // turns the next performer's jam back on them
}

// Species is a kind of partner.
type Species struct {
	ID     string         `yaml:"id"`
	Name   string         `yaml:"name"`
	Entity string         `yaml:"entity"` // a Minecraft entity type, without its namespace
	Icon   string         `yaml:"icon"`
	Stats  map[string]int `yaml:"stats"` // by category id; a missing one is 0
	Moves  []string       `yaml:"moves"`
	Learns []string       `yaml:"learns"` // see Roster.Lessons
}

// Particles returns the particles that a move can show.
func Particles() []string {
	return []string{
		"note", "crit", "happy_villager", "flame", "end_rod", "firework", "cloud",
		"heart", "enchant", "totem_of_undying",
	}
}

// RosterFile returns the commented YAML of the built-in roster.
func RosterFile() []byte { return []byte(rosterFile) }

// DefaultRoster parses the built-in roster. Keep the result: each call parses it again.
func DefaultRoster() Roster {
	var roster Roster
	if err := yaml.Unmarshal(RosterFile(), &roster); err != nil {
		panic("contest: the embedded moves.yml is broken: " + err.Error())
	}
	return roster
}

// Move finds a move by id.
func (r Roster) Move(id string) (Move, bool) { return lookUp(r.Moves, id) }

// Partner finds a species by id.
func (r Roster) Partner(id string) (Species, bool) { return lookUp(r.Partners, id) }

// PartnersFor lists the species to give someone in a contest: those with a move of its category, or failing that of a
// related one, or failing that all.
func (r Roster) PartnersFor(category Category) []Species {
	for _, wanted := range [][]string{{category.ID}, category.Related} {
		suited := slices.DeleteFunc(slices.Clone(r.Partners), func(s Species) bool {
			return !slices.ContainsFunc(s.Moves, func(id string) bool {
				move, _ := r.Move(id)
				return slices.Contains(wanted, move.Category)
			})
		})
		if len(suited) > 0 {
			return suited
		}
	}
	return r.Partners
}

// Extend returns r with the entries of more added. One whose id r already has replaces it.
func (r Roster) Extend(more Roster) Roster {
	r.Moves = merge(r.Moves, more.Moves)
	r.Partners = merge(r.Partners, more.Partners)
	return r
}

// Check returns every fault in the roster, joined, or nil. It does not know which items and entities exist.
func (r Roster) Check() error {
	var faults faultList
	faults.require(r.Version == RosterVersion,
		"the roster's version is %d; this release reads %d", r.Version, RosterVersion)
	faults.require(len(r.Partners) > 0, "the roster needs at least one partner")
	for i, m := range r.Moves {
		faults.require(indexOf(r.Moves, m.ID) == i, "move %q is listed twice", m.ID)
		faults.require(m.ID != "" && m.Name != "" && m.Category != "" && m.Icon != "",
			"move %q needs an id, a name, a category and an icon", m.ID)
		faults.within("the base of move "+m.ID, float64(m.Base), 0, MaxBase)
		faults.require(slices.Contains(Particles(), m.Particle),
			"move %q has particle %q; use one of %v", m.ID, m.Particle, Particles())
		for _, next := range m.FollowUps {
			faults.require(indexOf(r.Moves, next) >= 0, "move %q has follow-up %q, which is not a move", m.ID, next)
		}
	}
	for i, s := range r.Partners {
		faults.require(indexOf(r.Partners, s.ID) == i, "partner %q is listed twice", s.ID)
		faults.require(s.ID != "" && s.Name != "" && s.Entity != "" && s.Icon != "",
			"partner %q needs an id, a name, an entity and an icon", s.ID)
		faults.require(len(s.Moves) == MovesPerPartner,
			"partner %q has %d moves; give it %d", s.ID, len(s.Moves), MovesPerPartner)
		for j, id := range s.Moves {
			faults.require(indexOf(r.Moves, id) >= 0, "partner %q has move %q, which is not a move", s.ID, id)
			faults.require(slices.Index(s.Moves, id) == j, "partner %q has move %q twice", s.ID, id)
		}
		for _, id := range s.Learns {
			faults.require(indexOf(r.Moves, id) >= 0, "partner %q learns %q, which is not a move", s.ID, id)
		}
		for category, stat := range s.Stats {
			faults.within("the "+category+" stat of partner "+s.ID, float64(stat), 0, MaxStat)
		}
	}
	return errors.Join(faults...)
}

type keyed interface{ key() string }

func (m Move) key() string    { return m.ID }
func (s Species) key() string { return s.ID }

func indexOf[T keyed](list []T, id string) int {
	return slices.IndexFunc(list, func(entry T) bool { return entry.key() == id })
}

func lookUp[T keyed](list []T, id string) (entry T, found bool) {
	if i := indexOf(list, id); i >= 0 {
		return list[i], true
	}
	return entry, false
}

func merge[T keyed](list, more []T) []T {
	list = slices.Clone(list)
	for _, entry := range more {
		if i := indexOf(list, entry.key()); i >= 0 {
			list[i] = entry
		} else {
			list = append(list, entry)
		}
	}
	return list
}
