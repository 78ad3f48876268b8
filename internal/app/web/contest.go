package web

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

type contestView struct {
	store.Contest
	// Worth is what a perfect minigame would have added to a total.
	Worth float64 `json:"minigame_worth"`
	names names
}

func (v contestView) heading(n names) (title, tab string) {
	return n.t("web.contest.title", "category", n.category(v.Category)), "contests"
}

func (v contestView) preview(n names) (description, picture string) {
	var lines []string
	for _, line := range v.Standings {
		if !isHidden(line) {
			key := "web.preview.line"
			if line.Left {
				key = "web.preview.left"
			}
			lines = append(lines,
				n.t(key, "place", line.Place, "player", n.playerName(playerOf(line)), "total", rounded(line.Total)))
		}
	}
	return strings.Join(lines, " · "), n.gamePicture(v.Game)
}

func (s *Site) contest(r *http.Request) (view, error) {
	stored, err := s.options.Store.Contest(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, orMissing(err, "web.contest.missing")
	}
	v, best := contestView{names: s.names}, 0
	for _, line := range stored.Standings {
		best = max(best, rounded(line.Appeal))
	}
	if v.Contest = public(stored); stored.Game != "" {
		v.Worth = contest.Total(stored.Weight, 0, best, 1)
	}
	return v, nil
}

// totalPart is one of the whole numbers that add up to a total.
type totalPart struct {
	// Kind is moves, votes or game. Label is the same for the same part of every contestant.
	Kind, Label string
	Name        string
	Notes       []string
	Points      int
}

// breakdown is one contestant's result, with how it came about.
type breakdown struct {
	store.Standing
	Parts []totalPart
	// Verdict says how far they were from the winner, and where they lost most.
	Verdict string
	// Bars are drawn over one another, so each is as long as its own kind of part and those before it.
	Bars []bar
}

type bar struct{ Kind, Width string }

// Breakdowns has one for each standing. All of their bars have the same scale.
func (v contestView) Breakdowns() []breakdown {
	all, longest := make([]breakdown, len(v.Standings)), 0
	for i, line := range v.Standings {
		if all[i].Standing = line; !isHidden(line) {
			all[i].Parts, longest = v.parts(line), max(longest, rounded(line.Total))
		}
	}
	for i := range all {
		line, sum := &all[i], 0
		for _, kind := range []string{"moves", "votes", "game"} {
			for _, part := range line.Parts {
				if part.Kind == kind {
					sum += part.Points
				}
			}
			line.Bars = slices.Insert(line.Bars, 0, bar{kind, share(float64(sum), float64(longest))})
		}
		line.Verdict = v.verdict(*line, all)
	}
	return all
}

func (v contestView) parts(line store.Standing) (parts []totalPart) {
	n, appeal, moves := v.names, rounded(line.Appeal), 0
	for _, turn := range line.Turns {
		parts, moves = append(parts, v.turnPart(turn)), moves+turn.Total()
	}
	votes := totalPart{Kind: "votes", Label: n.t("web.contest.votes"), Name: n.count(line.Votes, "web.votes")}
	switch {
	case v.Untold():
		parts = append(parts, totalPart{Kind: "moves", Label: n.t("web.contest.appeal"), Points: appeal})
		parts[0].Name = n.t("web.contest.moves-and-votes", "votes", votes.Name)
	case v.Judged():
		votes.Points = appeal - moves
		parts = append(parts, votes)
	}
	if v.Game == "" {
		return parts
	}
	note := "web.contest.game-share"
	if line.Skipped {
		note = "web.contest.game-skipped"
	}
	return append(parts, totalPart{
		Kind: "game", Label: n.t("web.contest.game"), Name: n.game(v.Game), Points: rounded(line.Total) - appeal,
		Notes: []string{n.t(note, "score", percent(line.Minigame), "worth", rounded(v.Worth))},
	})
}

// Untold reports whether the contest has no turns, as those of the first release have none.
func (v contestView) Untold() bool {
	return !slices.ContainsFunc(v.Standings, func(line store.Standing) bool { return len(line.Turns) > 0 })
}

// Judged reports whether the votes are a part of their own.
func (v contestView) Judged() bool {
	return !v.Untold() && slices.ContainsFunc(v.Standings, func(line store.Standing) bool { return line.Votes > 0 })
}

func (v contestView) turnPart(turn store.Turn) totalPart {
	n := v.names
	part := totalPart{Kind: "moves", Label: n.t("web.contest.round", "round", turn.Round), Points: turn.Total()}
	if turn.Move == "" {
		part.Name = n.t("web.contest.no-move")
		return part
	}
	part.Name = n.move(turn.Move)
	note := func(applies bool, key string, points int) {
		if applies {
			part.Notes = append(part.Notes, n.t("web.contest."+key,
				"points", max(points, -points), "category", n.category(turn.Category), "count", turn.Sharers))
		}
	}
	note(!turn.Combo && !turn.Repeat, "move", turn.Points)
	note(turn.Combo, "combo", turn.Points)
	note(!turn.Combo && turn.Repeat, "repeat", turn.Points)
	note(turn.Sharers <= 1, "judge", turn.Judge)
	note(turn.Sharers > 1, "judge-shared", turn.Judge)
	note(turn.Crowd > 0, "crowd", turn.Crowd)
	note(turn.Jam > 0, "stole", turn.Jam)
	note(turn.Jam < 0, "blocked", turn.Jam)
	note(turn.Jammed > 0, "guarded", turn.Jammed)
	note(turn.Jammed < 0, "robbed", turn.Jammed)
	return part
}

// verdict compares a contestant with the best of those who are shown.
func (v contestView) verdict(own breakdown, all []breakdown) string {
	n := v.names
	switch {
	case own.Void:
		return n.t("web.hidden-void")
	case own.Held:
		return n.t("web.hidden-held")
	case own.Left:
		return n.t("web.contest.left")
	}
	best := all[slices.IndexFunc(all, func(b breakdown) bool { return !isHidden(b.Standing) })]
	name, gap := n.playerName(playerOf(best.Standing)), rounded(best.Total)-rounded(own.Total)
	switch {
	case own.Place == best.Place:
		return ""
	case own.Total == best.Total:
		return n.t("web.contest.level", "player", name)
	case gap == 0:
		return n.t("web.contest.just-behind", "player", name)
	}
	lost := func(theirs totalPart) int {
		if i := slices.IndexFunc(own.Parts, func(p totalPart) bool { return p.Label == theirs.Label }); i >= 0 {
			return theirs.Points - own.Parts[i].Points
		}
		return theirs.Points
	}
	worst := slices.MaxFunc(best.Parts, func(a, b totalPart) int { return cmp.Compare(lost(a), lost(b)) })
	return n.t("web.contest.behind", "gap", gap, "player", name, "part", worst.Label, "points", lost(worst))
}

// move is the name of a move that the roster has, or once had.
func (n names) move(id string) string {
	name := id
	for _, move := range n.snapshot().Config.Roster.Moves {
		if move.ID == id {
			name = move.Name
		}
	}
	return n.say("move."+id, name)
}
