package config

// longestPaidStreak is the day of a streak from which its bonus grows no more.
const longestPaidStreak = 7

// Daily is the daily challenge.
type Daily struct {
	Enabled bool
	// Pool has games' ids. Empty means all.
	Pool                []string
	Points, StreakBonus int
}

// Pay is what the challenge pays on a day of a streak, counted from 1.
func (d Daily) Pay(streak int) int {
	return d.Points + d.StreakBonus*(min(max(streak, 1), longestPaidStreak)-1)
}

func defaultDaily() Daily { return Daily{Enabled: true, Points: 20, StreakBonus: 2} }

func (l *loader) daily(d *Daily) value {
	return switchable(&d.Enabled, section(
		declare("enabled", boolean(&d.Enabled), "Offer /daily. Needs free play."),
		declare("pool", words(l, &d.Pool, maxEntries, l.game),
			"By default all. Only those open to everyone are drawn."),
		declare("points", whole(&d.Points, 0, maxPoints), "What playing it pays."),
		declare("streak-bonus", whole(&d.StreakBonus, 0, maxPoints),
			"Added for each earlier day of a streak, up to six."),
	))
}
