package web

import (
	"net/http"
	"slices"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/engine/lang"
)

// guideView explains a contest by the rules of one hall.
type guideView struct {
	Hall        string   `json:"hall"`
	Categories  []string `json:"categories"`
	Contestants int      `json:"contestants"`
	Bots        bool     `json:"bots"`
	Rounds      int      `json:"rounds"`
	// GamePercent is the minigame's share of a perfect total.
	GamePercent int `json:"game_percent"`
	// Game is one of the hall's, or nil if it plays none.
	Game *gameView `json:"-"`
	// Moves are one partner's, by name.
	Moves []contest.Move `json:"-"`
}

func (guideView) heading(n names) (title, tab string) { return n.t("web.tab-guide"), "guide" }

func (guideView) preview(n names) (description, picture string) { return n.t("web.guide.lead"), "" }

// Ranks are in the order in which they open.
func (guideView) Ranks() []string { return content.RankIDs() }

func (s *Site) guide(*http.Request) (view, error) {
	snapshot := s.options.Content()
	halls, roster := snapshot.Config.Halls, snapshot.Config.Roster
	if len(halls) == 0 {
		return nil, notFound("web.switched-off")
	}
	hall := &halls[max(slices.IndexFunc(halls, func(h config.Hall) bool { return h.Enabled }), 0)]
	rules := hall.Rules
	v := guideView{
		Hall: hall.ID, Contestants: rules.MaxContestants, Rounds: rules.Rounds,
		Bots: rules.Bots.Enabled && rules.Bots.FillEmptySlots,
	}
	v.Categories = content.CategoryIDs(hall)
	for _, id := range content.HallGames(hall) {
		if game := snapshot.Games.Find(id); game != nil && v.Game == nil {
			v.Game, v.GamePercent = new(s.describe(game, nil)), lang.WholePercent(rules.ScoreWeight)
		}
	}
	for _, move := range roster.Moves {
		if slices.Contains(roster.Partners[0].Moves, move.ID) {
			move.Name = s.names.say("move."+move.ID, move.Name)
			v.Moves = append(v.Moves, move)
		}
	}
	return v, nil
}
