package config

import (
	"maps"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// maxRoster bounds the moves, and the partners, of moves.yml.
const maxRoster = 500

// A rosterReader reads moves.yml.
type rosterReader struct {
	*loader
	categories []string // of every hall, and the activities
	moveIDs    []string // built in, and anywhere in the file
	// partnerLines holds where each partner was given.
	partnerLines map[string]*yamlread.Node
}

// readRoster extends the built-in roster with moves.yml, if it exists.
func (l *loader) readRoster() {
	l.config.Roster = contest.DefaultRoster()
	path := l.beside("moves.yml")
	data, ok := l.readOptional(path)
	if !ok {
		return
	}
	file := yamlread.Parse(path, data, &l.report)
	var more contest.Roster
	r := l.newRosterReader(file)
	l.ifValid(r.root(&more), func(*yamlread.Node) {
		l.config.Roster = l.config.Roster.Extend(more)
		if err := l.config.Roster.Check(); err != nil {
			for line := range strings.SplitSeq(err.Error(), "\n") {
				l.fail(path, "", line)
			}
		}
		for _, species := range more.Partners {
			checkLessons(l.config.Roster, species, r.partnerLines[species.ID].Get("learns"))
		}
	}).read(file)
}

func checkLessons(roster contest.Roster, species contest.Species, n *yamlread.Node) {
	lessons := roster.Lessons(species)
	for i, id := range species.Learns {
		if i >= len(lessons) || lessons[i].Move.ID != id {
			n.Errorf("%s has no move to replace; list moves that the partner lacks, "+
				"each in the category of a different one of its four", id)
			return
		}
	}
}

func (l *loader) newRosterReader(file *yamlread.Node) *rosterReader {
	r := &rosterReader{loader: l, categories: categoryIDs(builtInCategories())}
	for _, hall := range l.config.Halls {
		r.categories = slices.Concat(r.categories, categoryIDs(hall.Categories), categoryIDs(hall.ownCategories))
	}
	r.categories = append(r.categories, slices.Sorted(maps.Keys(l.config.Games.Activities))...)
	for _, move := range l.config.Roster.Moves {
		r.moveIDs = append(r.moveIDs, move.ID)
	}
	for _, item := range file.Get("moves").Items() {
		var id string
		if minecraftName(&id, nil).read(item.Get("id")); id != "" && len(r.moveIDs) < 2*maxRoster {
			r.moveIDs = append(r.moveIDs, id)
		}
	}
	return r
}

func (r *rosterReader) root(more *contest.Roster) value {
	moveLines := map[string]*yamlread.Node{}
	r.partnerLines = map[string]*yamlread.Node{}
	return section(
		declare("version", formatVersion(contest.RosterVersion), "The format of this file."),
		declare("moves", list(r.loader, &more.Moves, maxRoster, (*yamlread.Node).Items, func(m *contest.Move) value {
			return r.move(m, moveLines)
		}), "Moves to add or replace."),
		declare("partners", list(r.loader, &more.Partners, maxRoster, (*yamlread.Node).Items,
			func(s *contest.Species) value {
				return r.partner(s, r.partnerLines)
			}), "Partners to add or replace."),
	)
}

func (r *rosterReader) move(m *contest.Move, lines map[string]*yamlread.Node) value {
	if m.ID == "" {
		m.Base, m.Particle, m.Icon = 30, "note", "nether_star"
	}
	return r.entry(&m.ID, &m.Name, lines, []string{"category"},
		declare("category", categoryID(&m.Category).then(func(n *yamlread.Node) {
			if m.Category != "" {
				m.Category = knownCategory(n, m.Category, r.categories)
			}
		}), "Required. Where it earns most."),
		declare("base", whole(&m.Base, 0, contest.MaxBase), "Points before bonuses."),
		declare("follow-ups", words(r.loader, &m.FollowUps, maxRoster, r.moveID), "They make a combo next round."),
		declare("jam", boolean(&m.Jam), "Steal from the previous performer."),
		declare("guard", boolean(&m.Guard), "Turn the next performer's jam back."),
		declare("icon", minecraftName(&m.Icon, r.CheckItem), "Shown in the menu."),
		declare("particle", choice(&m.Particle, contest.Particles()...), "What the stage shows."),
	)
}

func (r *rosterReader) partner(s *contest.Species, lines map[string]*yamlread.Node) value {
	if s.ID == "" {
		s.Stats, s.Icon = map[string]int{}, "lead"
	}
	stats := table(s.Stats, "category: 0 to 255", func(stat *int) value { return whole(stat, 0, contest.MaxStat) })
	moves := r.ifValid(words(r.loader, &s.Moves, contest.MovesPerPartner, r.moveID), func(n *yamlread.Node) {
		different := len(slices.Compact(slices.Sorted(slices.Values(s.Moves))))
		if different != contest.MovesPerPartner && !n.IsEmpty() {
			n.Errorf("a partner has %d different moves; this has %d", contest.MovesPerPartner, different)
		}
	})
	return r.entry(&s.ID, &s.Name, lines, []string{"entity", "moves"},
		declare("entity", minecraftName(&s.Entity, r.CheckEntity), "Required. The animal."),
		declare("icon", minecraftName(&s.Icon, r.CheckItem), "Shown in the menu."),
		declare("stats", stats.then(func(n *yamlread.Node) { respell(s.Stats, n, r.categories) }), "0 if left out."),
		declare("moves", moves, "Required. Four."),
		declare("learns", words(r.loader, &s.Learns, contest.MovesPerPartner, r.moveID),
			"Learnt at 1, 3, 6 and 10 ribbons. Each can replace its move of that category."),
	)
}

// entry declares a move or a partner. lines holds where each id of its kind was given.
func (r *rosterReader) entry(id, name *string, lines map[string]*yamlread.Node, required []string, keys ...key) value {
	keys = slices.Insert(keys, 0,
		declare("id", minecraftName(id, nil), "Required. A built-in id is replaced whole."),
		declare("name", displayName(name), nameHelp),
	)
	return section(keys...).then(func(n *yamlread.Node) {
		for _, needed := range append([]string{"id"}, required...) {
			if n.IsSection() && n.Get(needed).IsEmpty() {
				n.Errorf("this entry needs the key %s", needed)
			}
		}
		if first := lines[*id]; first != nil && *id != "" {
			n.Errorf("%s is already listed on line %d; keep one of the two", *id, first.Line())
		}
		lines[*id] = n
		if *name == "" {
			*name = title(*id)
		}
	})
}

func (r *rosterReader) moveID(field *string) value {
	return single(field, "moves", typed("string"), func(n *yamlread.Node) (string, bool) {
		word, ok := n.Word()
		id := spelling(word, r.moveIDs)
		if ok && !slices.Contains(r.moveIDs, id) {
			n.Errorf("%s is not a move%s; use the id of a built-in move or of one in this file",
				yamlread.Quote(word), yamlread.DidYouMean(word, r.moveIDs))
			return "", false
		}
		return id, ok
	})
}
