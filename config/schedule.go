package config

import (
	"slices"
	"strings"
	"time"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/input/recurrence"
	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// Schedule opens a contest, a cup or a tournament at set times.
type Schedule struct {
	ID          string // lower case, with dashes
	DisplayName string // with & colour codes
	TimeZone    *time.Location
	// Exactly one of these ids is set. Hall is that of a contest, which also has the Category and Rank.
	Hall, Cup, Tournament string
	Category              string
	Rank                  contest.Rank
	// Announce has how long beforehand each announcement is.
	Announce []time.Duration
	// Discord sends the announcements there too, if Rewards has its URL.
	Discord bool
	// LateLimit is how long after its time it may still open.
	LateLimit time.Duration

	when []when
}

type when struct {
	written string
	rule    recurrence.Rule
}

// Next returns the first of the schedule's times after another, in its zone; or zero if there is none.
func (s *Schedule) Next(after time.Time) time.Time {
	var all recurrence.Rule
	for _, w := range s.when {
		all = append(all, w.rule...)
	}
	return all.Next(after, s.TimeZone)
}

func (l *loader) schedules(field *[]Schedule) value {
	start := func(id string) Schedule {
		return Schedule{
			ID: id, DisplayName: title(id), Announce: []time.Duration{15 * time.Minute, time.Minute}, Discord: true,
			LateLimit: 30 * time.Minute,
		}
	}
	return named(field, "SCHEDULE", start, func(s Schedule) string { return s.ID }, l.schedule)
}

func (l *loader) schedule(s *Schedule) value {
	const mostTimes, mostAnnouncements = 50, 10
	id := func(field *string, among string) value {
		return categoryID(field).allowing(among).shownAs(nullIfEmpty(field))
	}
	zone := timeZone(&s.TimeZone).shownAs(func() any {
		if s.TimeZone == nil {
			return nil
		}
		return s.TimeZone.String()
	})
	return l.ifValid(section(
		declare("display-name", displayName(&s.DisplayName), nameHelp),
		declare("when", list(l, &s.when, mostTimes, (*yamlread.Node).Items, whenValue),
			"When entry opens, such as Saturdays at 18:00."),
		declare("time-zone", zone, "By default, the server's."),
		declare("contest", id(&s.Hall, "halls"), "Opens a contest in this hall. Give this, cup or tournament."),
		declare("category", id(&s.Category, "categories"), "By default, the hall's first."),
		declare("rank", rank(&s.Rank), "The contest's."),
		declare("cup", id(&s.Cup, "cups"), "Opens this cup."),
		declare("tournament", id(&s.Tournament, "tournaments"), "Opens this tournament."),
		declare("announce", words(l, &s.Announce, mostAnnouncements, func(lead *time.Duration) value {
			return duration(lead, time.Second, 7*yamlread.Day)
		}), "How long beforehand."),
		declare("discord", boolean(&s.Discord), "Announce there too, given rewards.discord."),
		declare("late-limit", duration(&s.LateLimit, time.Minute, yamlread.Day),
			"How late it may open after an outage."),
	), func(n *yamlread.Node) {
		if len(s.when) == 0 {
			n.Errorf("this schedule has no time; add a line such as when: Saturdays at 18:00")
		}
		if given := slices.DeleteFunc([]string{s.Hall, s.Cup, s.Tournament}, isEmpty); len(given) != 1 {
			n.Errorf("a schedule opens one thing; give one of contest: HALL, cup: CUP and tournament: TOURNAMENT")
		} else if s.Hall == "" && (s.Category != "" || s.Rank != contest.Normal) {
			n.Warnf("only a contest takes its category and rank from a schedule; remove those keys")
		}
		l.scheduleNodes[s.ID] = n
	})
}

func isEmpty(word string) bool { return word == "" }

func whenValue(field *when) value {
	const longest = 200
	return single(field, "days and times, or cron", typed("string"), func(n *yamlread.Node) (when, bool) {
		written, ok := readLines(n, 1, longest)
		if !ok {
			return when{}, false
		}
		rule, err := recurrence.Parse(written)
		if err != nil {
			n.Errorf("%v", err)
		}
		return when{written, rule}, err == nil
	}).shownAs(func() any { return field.written })
}

// finishSchedules checks what the schedules name, once the default hall and cup are there.
func (l *loader) finishSchedules() {
	c := l.config
	for i := range c.Schedules {
		s := &c.Schedules[i]
		if s.TimeZone == nil {
			s.TimeZone = c.Server.TimeZone
		}
		n := l.scheduleNodes[s.ID]
		if n == nil {
			continue
		}
		checkID(n.Get("contest"), "hall", &s.Hall, c.Halls, func(h Hall) string { return h.ID })
		checkID(n.Get("cup"), "cup", &s.Cup, c.Cups, func(cup Cup) string { return cup.ID })
		if cup := c.Cup(s.Cup); cup != nil && !cup.Enabled {
			n.Get("cup").Warnf("this cup is not enabled, so it will not open")
		}
		checkID(n.Get("tournament"), "tournament", &s.Tournament, c.Tournaments,
			func(t Tournament) string { return t.ID })
		if hall := c.Hall(s.Hall); hall != nil && len(hall.Categories) > 0 {
			checkID(n.Get("category"), "category", &s.Category, hall.Categories,
				func(category Category) string { return category.ID })
			if s.Category == "" {
				s.Category = hall.Categories[0].ID
			}
		}
	}
}

// checkID requires that an id, unless it is empty, is one of these things', and gives it that one's spelling.
func checkID[T any](n *yamlread.Node, kind string, id *string, things []T, idOf func(T) string) {
	var known []string
	for _, thing := range things {
		known = append(known, idOf(thing))
	}
	switch *id = spelling(*id, known); {
	case *id == "" || slices.Contains(known, *id):
	case len(known) == 0:
		n.Errorf("there is no %s %s; define it under %[1]ss", kind, yamlread.Quote(*id))
	default:
		n.Errorf("there is no %s %s%s; use one of: %s",
			kind, yamlread.Quote(*id), yamlread.DidYouMean(*id, known), strings.Join(known, ", "))
	}
}
