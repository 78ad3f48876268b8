package store

import (
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
)

// Achievement is the stable id of something earned once.
type Achievement string

// The achievements. A win here is a paid arcade win.
const (
	FirstWin       Achievement = "first_win"
	TenWins        Achievement = "ten_wins"
	HundredWins    Achievement = "hundred_wins"
	ArcadeTour     Achievement = "arcade_tour"   // a win in each of Options.ArcadeGames
	PerfectScore   Achievement = "perfect_score" // a score of 1 in a game that is not simply won or lost
	FirstContest   Achievement = "first_contest"
	FirstRibbon    Achievement = "first_ribbon"
	MasterRibbon   Achievement = "master_ribbon"
	FiveCategories Achievement = "five_categories" // ribbons in five categories
)

// Achievements lists them all, in the order to show them.
func Achievements() []Achievement {
	return []Achievement{
		FirstContest, FirstRibbon, MasterRibbon, FiveCategories, PerfectScore,
		FirstWin, TenWins, HundredWins, ArcadeTour,
	}
}

func (t *txn) achievementsOf(player uuid.UUID) []Achievement {
	rows := t.rows(`SELECT achievement FROM achievements WHERE player = $1 ORDER BY earned, achievement`, player)
	return column[Achievement](rows)
}

// grant stores each earned achievement that the player did not have, and adds it to the credit.
func (t *txn) grant(credit *Credit, at time.Time, earned map[Achievement]bool) {
	const insert = `INSERT INTO achievements (player, achievement, earned) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`
	for _, a := range Achievements() {
		if earned[a] && t.exec(insert, credit.Player.ID, a, at) > 0 {
			credit.Achievements = append(credit.Achievements, a)
		}
	}
}

func (t *txn) grantForRun(r Run, credit *Credit) {
	wins, gamesWon := 0, map[string]bool{}
	if r.Claim != nil && credit.Unpaid == "" {
		type gameWins struct {
			game string
			wins int
		}
		rows := t.rows(`SELECT game, CAST(sum(wins) AS BIGINT) FROM paid_wins WHERE player = $1 GROUP BY game`,
			r.Player.ID)
		for _, g := range collect(rows, func(g *gameWins) []any { return []any{&g.game, &g.wins} }) {
			wins, gamesWon[g.game] = wins+g.wins, true
		}
	}
	notWon := func(game string) bool { return !gamesWon[game] }
	t.grant(credit, r.Finished, map[Achievement]bool{
		FirstWin: wins >= 1, TenWins: wins >= 10, HundredWins: wins >= 100,
		ArcadeTour: len(t.arcadeGames) > 0 && !slices.ContainsFunc(t.arcadeGames, notWon),
		// Only arcade games set Won, which also tells one that is not in this server's list.
		PerfectScore: r.Score == 1 && !r.Won && !slices.Contains(t.arcadeGames, r.Game),
	})
}

func (t *txn) grantForContest(c Contest, ribbon bool, credit *Credit) {
	var categories int
	if ribbon {
		t.rows(`SELECT count(DISTINCT category) FROM ribbons WHERE player = $1`, credit.Player.ID).into(&categories)
	}
	t.grant(credit, c.Finished, map[Achievement]bool{
		FirstContest: true, FirstRibbon: ribbon,
		MasterRibbon: ribbon && strings.EqualFold(c.Rank, "master"), FiveCategories: categories >= 5,
	})
}
