package recurrence

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"github.com/contesthall/contesthall/internal/input/yamlread"
)

const examples = `write it like "Saturdays at 18:00", "weekdays at 4pm and 7:30pm", "2030-12-31 at 20:00" or ` +
	`"every 2 hours", or as cron`

// phrase is the days and the times of day that some words name.
type phrase struct {
	weekdays []string // as cron has them
	dates    []time.Time
	times    []time.Time
	// amPM counts the times that have am or pm, and unclear those that could have had.
	amPM, unclear int
}

func parseWords(written string) (Rule, error) {
	interval := regexp.MustCompile(`^(?:hourly|every (\d*) ?(m|mins?|minutes?|h|hrs?|hours?))$`)
	if parts := interval.FindStringSubmatch(written); parts != nil {
		return parseInterval(cmp.Or(parts[1], "1"), strings.HasPrefix(parts[2], "m"))
	}
	written = regexp.MustCompile(`(\d) ?([ap])\.?m\b\.?`).ReplaceAllString(written, "${1}${2}m")
	written = regexp.MustCompile(`([a-z]) ?(?:-|–| to | through ) ?([a-z])`).ReplaceAllString(written, "$1-$2")
	var p phrase
	var isTime []bool
	for word := range strings.FieldsSeq(strings.ReplaceAll(strings.TrimSuffix(written, "."), ",", " ")) {
		switch {
		case slices.Contains([]string{"every", "each", "on", "at", "@", "and", "&"}, word):
		case p.addTime(word):
			isTime = append(isTime, true)
		case p.addDays(word):
			isTime = append(isTime, false)
		default:
			return nil, fmt.Errorf("%s is not a day or a time of day%s; %s",
				yamlread.Quote(word), yamlread.DidYouMean(word, dayNames()), examples)
		}
	}
	switch {
	case len(p.times) == 0:
		return nil, errors.New("this has no time of day; " + examples)
	case len(slices.Compact(isTime)) > 2:
		return nil, errors.New("give the days together and the times together, or make a list with one on each line")
	case p.amPM > 0 && p.unclear > 0:
		return nil, errors.New("give am or pm with every time, or with none")
	case len(p.dates) > 0 && len(p.weekdays) > 0:
		return nil, errors.New("give dates or days of the week, not both")
	}
	return p.rule()
}

func parseInterval(number string, inMinutes bool) (Rule, error) {
	fields, whole := "0 */%d * * *", 24
	if inMinutes {
		fields, whole = "*/%d * * * *", 60
	}
	n, err := strconv.Atoi(number)
	if err != nil || n == 0 || whole%n != 0 {
		return nil, fmt.Errorf("%s does not divide %d evenly; choose a number that does, or list times", number, whole)
	}
	return Parse(fmt.Sprintf(fields, n))
}

func (p *phrase) addTime(word string) bool {
	if word == "noon" {
		word = "12pm"
	}
	for _, layout := range []string{"15:04", "15:04:05", "3pm", "3:04pm"} {
		if t, err := time.Parse(layout, strings.ReplaceAll(word, ".", ":")); err == nil {
			if p.times = append(p.times, t); strings.HasSuffix(word, "m") {
				p.amPM++
			} else if t.Hour() < 12 && word[0] != '0' {
				p.unclear++
			}
			return true
		}
	}
	return false
}

func (p *phrase) addDays(word string) bool {
	if date, err := time.Parse(time.DateOnly, word); err == nil {
		p.dates = append(p.dates, date)
		return true
	}
	switch strings.TrimSuffix(word, "s") {
	case "day", "daily", "everyday":
		word = "sun-sat"
	case "weekday":
		word = "mon-fri"
	case "weekend":
		word = "sat-sun"
	}
	from, to, isRange := strings.Cut(word, "-")
	if !isRange {
		to = from
	}
	first, last := weekday(from), weekday(to)
	if first < 0 || last < 0 {
		return false
	}
	for i := range 1 + (last-first+7)%7 {
		p.weekdays = append(p.weekdays, strconv.Itoa((first+i)%7))
	}
	return true
}

func dayNames() []string {
	return []string{"sundays", "mondays", "tuesdays", "wednesdays", "thursdays", "fridays", "saturdays"}
}

// weekday takes three or more of a day's first letters. It is -1 for any other word.
func weekday(word string) int {
	return slices.IndexFunc(dayNames(), func(day string) bool { return len(word) > 2 && strings.HasPrefix(day, word) })
}

func (p *phrase) rule() (rule Rule, err error) {
	parser := cron.NewParser(cron.Second | cron.Minute | cron.Hour | cron.Dow)
	for _, t := range p.times {
		for _, date := range p.dates {
			rule = append(rule, once(t.AddDate(date.Year(), 0, date.YearDay()-1)))
		}
		if len(p.dates) == 0 {
			weekly, err := parser.Parse(t.Format("5 4 15 ") + cmp.Or(strings.Join(p.weekdays, ","), "*"))
			if err != nil {
				return nil, err
			}
			rule = append(rule, weekly)
		}
	}
	return rule, nil
}
