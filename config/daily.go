package config

// Daily is the daily challenge.
type Daily struct {
	Enabled bool
	// Pool has games' ids. Empty means all.
	Pool                []string
	Points, StreakBonus int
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
