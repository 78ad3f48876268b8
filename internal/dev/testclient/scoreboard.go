package testclient

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Sidebar is the scoreboard at the right of the screen.
type Sidebar struct {
	Title string
	Lines []SidebarLine // from the top; at most 15
}

// SidebarLine is a row of the sidebar.
type SidebarLine struct {
	Text  string
	Value string // at the right, after the number format
	Score int
}

// Team is a scoreboard team.
type Team struct {
	DisplayName, Prefix, Suffix string
	Color                       string // empty for none
	NameTags, Collision         string // such as "always" and "never"
	Members                     []string
}

type scoreboard struct {
	objectives map[string]*objective
	sidebar    string
	teams      map[string]*Team
}

type objective struct {
	title  string
	format numberFormat
	scores map[string]score
}

type score struct {
	owner  string
	value  int
	label  *string
	format numberFormat
}

// numberFormat is the zero value when none was given.
type numberFormat struct {
	given, numeric bool
	words          string
}

func newScoreboard() scoreboard {
	return scoreboard{objectives: map[string]*objective{}, teams: map[string]*Team{}}
}

// Sidebar returns the sidebar as drawn, or the zero Sidebar if none is shown.
func (c *Client) Sidebar() Sidebar { return view(c, c.scoreboard.drawSidebar) }

// Teams returns every team by name.
func (c *Client) Teams() map[string]Team {
	return view(c, func() map[string]Team {
		teams := map[string]Team{}
		for name, team := range c.scoreboard.teams {
			clone := *team
			clone.Members = slices.Clone(team.Members)
			teams[name] = clone
		}
		return teams
	})
}

func (b *scoreboard) drawSidebar() Sidebar {
	o := b.objectives[b.sidebar]
	if o == nil {
		return Sidebar{}
	}
	sidebar := Sidebar{Title: o.title}
	for _, s := range slices.SortedFunc(maps.Values(o.scores), func(a, b score) int {
		byName := strings.Compare(strings.ToLower(a.owner), strings.ToLower(b.owner))
		return cmp.Or(cmp.Compare(b.value, a.value), byName)
	}) {
		if strings.HasPrefix(s.owner, "#") || len(sidebar.Lines) == 15 {
			continue
		}
		line := SidebarLine{*cmp.Or(s.label, &s.owner), strconv.Itoa(s.value), s.value}
		if format := cmp.Or(s.format, o.format); format.given && !format.numeric {
			line.Value = format.words
		}
		for _, team := range b.teams {
			if slices.Contains(team.Members, s.owner) {
				line.Text = team.Prefix + line.Text + team.Suffix
			}
		}
		sidebar.Lines = append(sidebar.Lines, line)
	}
	return sidebar
}

func (c *Client) scoreboardPacket(name string, r *reader) bool {
	b := &c.scoreboard
	switch name {
	case "set_objective":
		c.setObjective(r)
	case "set_display_objective":
		const sidebarSlot = 1
		slot, name := r.enum("display slot", 19), r.str(maxString)
		if name != "" {
			b.objective(r, name)
		}
		if slot == sidebarSlot {
			b.sidebar = name
		}
	case "set_score":
		s, o := score{owner: r.str(maxString)}, b.objective(r, r.str(maxString))
		if s.value = r.varInt(); r.boolean() {
			s.label = new(c.text(r).String())
		}
		s.format = c.numberFormat(r)
		o.scores[s.owner] = s
	case "reset_score":
		owner := r.str(maxString)
		if r.boolean() {
			delete(b.objective(r, r.str(maxString)).scores, owner)
			break
		}
		for _, o := range b.objectives {
			delete(o.scores, owner)
		}
	case "set_player_team":
		c.setTeam(r)
	default:
		return false
	}
	return true
}

// objective returns a placeholder after a fault.
func (b *scoreboard) objective(r *reader, name string) *objective {
	if o := b.objectives[name]; o != nil {
		return o
	}
	r.failf("unknown objective %q", name)
	return &objective{scores: map[string]score{}}
}

func (c *Client) setObjective(r *reader) {
	const add, remove = 0, 1
	b := &c.scoreboard
	name, action := r.str(maxString), r.within("objective action", r.u8(), 3)
	if action == add {
		if b.objectives[name] != nil {
			r.failf("the objective %q is added twice", name)
		}
		b.objectives[name] = &objective{scores: map[string]score{}}
	}
	o := b.objective(r, name)
	if action == remove {
		if delete(b.objectives, name); b.sidebar == name {
			b.sidebar = ""
		}
		return
	}
	o.title = c.text(r).String()
	r.enum("render type", 2)
	o.format = c.numberFormat(r)
}

func (c *Client) numberFormat(r *reader) numberFormat {
	if !r.boolean() {
		return numberFormat{}
	}
	format := numberFormat{given: true}
	switch r.named("number format", "blank", "styled", "fixed") {
	case "styled":
		format.numeric = true
		textDecoder{r, c.version}.style(r.compound("a number's style"), Span{})
	case "fixed":
		format.words = c.text(r).String()
	}
	return format
}

func (c *Client) setTeam(r *reader) {
	const add, remove, change, join, leave = 0, 1, 2, 3, 4
	teams := c.scoreboard.teams
	name, action := r.str(maxString), r.within("team action", r.u8(), leave+1)
	team := teams[name]
	switch {
	case team != nil && action == add:
		r.failf("the team %q is added twice", name)
	case action == add:
		team = &Team{}
		teams[name] = team
	case team == nil:
		r.failf("unknown team %q", name)
		return
	case action == remove:
		delete(teams, name)
		return
	}
	if action == add || action == change {
		c.teamSettings(r, team)
	}
	if action == change {
		return
	}
	for range r.count() {
		member := r.str(maxString)
		if action == leave && !slices.Contains(team.Members, member) {
			r.failf("%q is not in the team %q", member, name)
		}
		for _, other := range teams {
			other.Members = slices.DeleteFunc(other.Members, func(m string) bool { return m == member })
		}
		if action == add || action == join {
			team.Members = append(team.Members, member)
		}
	}
}

func (c *Client) teamSettings(r *reader, team *Team) {
	rule := func(what string, names ...string) string {
		if c.version >= v770 {
			return r.named(what, names...)
		}
		name := r.str(40)
		if !slices.Contains(names, name) {
			r.failf("unknown %s %q", what, name)
		}
		return name
	}
	rules := func() {
		team.NameTags = rule("name tag rule", "always", "never", "hideForOtherTeams", "hideForOwnTeam")
		team.Collision = rule("collision rule", "always", "never", "pushOtherTeams", "pushOwnTeam")
	}
	affixes := func() { team.Prefix, team.Suffix = c.text(r).String(), c.text(r).String() }
	flags := func() { r.within("team flags", r.u8(), 4) }
	team.DisplayName, team.Color = c.text(r).String(), ""
	if c.version >= v776 {
		affixes()
		if rules(); r.boolean() {
			team.Color = r.named("team colour", colorNames()...)
		}
		flags()
		return
	}
	flags()
	rules()
	const formats = 22 // the colours, five styles, and reset
	if i := r.enum("team colour", formats); i < len(colorNames()) {
		team.Color = colorNames()[i]
	}
	affixes()
}
