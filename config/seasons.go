package config

import (
	"time"

	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// maxSeasonPlaces is how many places of a season can have a prize.
const maxSeasonPlaces = 100

// Seasons says when seasons end, and what they pay.
type Seasons struct {
	Enabled bool
	// Points are paid by place, first place first.
	Points  []int
	Rewards []Reward

	length time.Duration
	when   []when
}

// SeasonEnd returns the end of a season that starts at a time, or zero if the schedule has no later time.
func (c *Config) SeasonEnd(starts time.Time) time.Time {
	s := &c.Seasons
	if len(s.when) > 0 {
		return (&Schedule{when: s.when, TimeZone: c.Server.TimeZone}).Next(starts)
	}
	return starts.In(c.Server.TimeZone).AddDate(0, 0, int(s.length/yamlread.Day)).Add(s.length % yamlread.Day)
}

func defaultSeasons() Seasons {
	return Seasons{Enabled: true, Points: []int{500, 300, 200, 100, 100, 50, 50, 50, 50, 50}, length: 28 * yamlread.Day}
}

func (l *loader) seasons(s *Seasons) value {
	const mostTimes = 50
	points := func(field *int) value { return whole(field, 0, maxPoints) }
	return switchable(&s.Enabled, section(
		declare("enabled", boolean(&s.Enabled), "false starts no season and pays none."),
		declare("length", duration(&s.length, yamlread.Day, 366*yamlread.Day), "How long each lasts."),
		declare("when", list(l, &s.when, mostTimes, (*yamlread.Node).Items, whenValue),
			"When each ends, in place of length, such as @monthly."),
		declare("points", words(l, &s.Points, maxSeasonPlaces, points), "By place."),
		declare("rewards", l.placeRewards(&s.Rewards, maxSeasonPlaces, "season", "place"), "Sent for a final place."),
	)).then(func(n *yamlread.Node) {
		if len(s.when) > 0 && s.length != defaultSeasons().length {
			n.Get("length").Warnf("when sets the end of each season; remove this key or when")
		}
	})
}
