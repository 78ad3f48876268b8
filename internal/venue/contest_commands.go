package venue

import (
	"slices"
	"strconv"
	"strings"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/venue/live"
	"github.com/contesthall/contesthall/internal/venue/match/show"
)

func (c *caller) hallNames() (names []string) {
	for _, hall := range c.programme.Config.Halls {
		names = append(names, hall.ID)
	}
	return names
}

func categoryNames(hall *config.Hall) (names []string) {
	for _, category := range hall.Categories {
		names = append(names, category.ID)
	}
	return names
}

func rankNames() (names []string) {
	for rank := contest.Normal; rank <= contest.Master; rank++ {
		names = append(names, rank.String())
	}
	return names
}

func difficultyNames(*caller) (names []string) {
	for _, difficulty := range contest.Difficulties() {
		names = append(names, string(difficulty))
	}
	return names
}

// hallFor takes a hall from the front of args, or else finds the first that has the category that they start with.
func (c *caller) hallFor(args []string) (hall *config.Hall, rest []string) {
	halls := c.programme.Config.Halls
	if hall := c.programme.Config.Hall(args[0]); hall != nil {
		return hall, args[1:]
	}
	for i := range halls {
		if _, offered := suggest.Exact(args[0], categoryNames(&halls[i])); offered {
			return &halls[i], args
		}
	}
	return nil, args
}

func (c *caller) joinWords(args []string) []string {
	if len(args) == 0 {
		return append(c.hallNames(), categoryNames(&c.programme.Config.Halls[0])...)
	}
	switch hall, rest := c.hallFor(args); {
	case hall == nil || len(rest) > 1:
		return nil
	case len(rest) == 0:
		return categoryNames(hall)
	}
	return rankNames()
}

func (c *caller) join(args []string) {
	var hall *config.Hall
	if len(args) > 0 {
		if hall, args = c.hallFor(args); hall == nil {
			c.unknown("hall", args[0], c.joinWords(nil))
			return
		}
	}
	if len(args) == 0 {
		c.guest.enterContest(c.quickWish(hall))
		return
	}
	category, ok := c.choose("category", args[0], categoryNames(hall))
	if !ok {
		return
	}
	w := wish{hall: hall.ID, category: hall.Categories[category].ID}
	if w.rank = c.guest.highestRank(w.category); len(args) > 1 {
		rank, ok := c.choose("rank", args[1], rankNames())
		if !ok {
			return
		}
		w.rank = contest.Rank(rank)
	}
	c.guest.enterContest(w)
}

// quickWish prefers a contest where others are waiting, in the given hall or, with nil, in any.
func (c *caller) quickWish(hall *config.Hall) wish {
	for _, w := range c.venue.desk.takingEntries() {
		if (hall == nil || hall.ID == w.hall) && w.rank <= c.guest.highestRank(w.category) {
			return w
		}
	}
	if hall == nil {
		hall = &c.programme.Config.Halls[0]
	}
	category := hall.Categories[0].ID
	return wish{hall.ID, category, c.guest.highestRank(category)}
}

// theatre is the caller's. If they are in none it tells them so, and is nil.
func (c *caller) theatre() *theatre {
	if c.guest != nil && c.guest.theatre() != nil {
		return c.guest.theatre()
	}
	c.reply(text.Join(c.say("error.no-contest"), c.button("/contest", "button.contests")))
	return nil
}

func (c *caller) start([]string) {
	if t := c.theatre(); t != nil {
		t.askToStart(c.guest)
	}
}

func (c *caller) move(args []string) {
	switch t := c.theatre(); {
	case t == nil:
	case len(args) > 0:
		number, _ := strconv.Atoi(args[0]) // What is not a number is no move either.
		t.pick(c.guest, number-1)
	case t.contest.State().Phase != contest.MoveSelection || !t.offerMenu(c.guest):
		c.tell("refused.not-now")
	}
}

func (c *caller) skip([]string) {
	switch t := c.theatre(); {
	case t == nil:
	case !t.bill.hall.Rules.AllowSkip:
		c.tell("refused.skip-off")
	case t.round == nil:
		c.tell("refused.skip-early")
	default:
		t.round.skip(c.guest)
	}
}

// ballot lists what the caller may vote for now.
func (c *caller) ballot() (names []string) {
	t := c.guest.theatre()
	if t == nil {
		return nil
	}
	if t.contest.State().Phase == contest.GameVote {
		return t.pool().IDs()
	}
	for _, candidate := range show.Candidates(t.contest, c.guest.id) {
		names = append(names, candidate.Name)
	}
	return names
}

func (c *caller) vote(args []string) {
	t := c.theatre()
	if t == nil {
		return
	}
	choice := strings.Join(args, " ")
	switch phase := t.contest.State().Phase; {
	case phase != contest.GameVote && phase != contest.Judging:
		c.tell("refused.not-now")
	case len(args) == 0:
		if !t.offerMenu(c.guest) {
			c.tell("refused.not-competing")
		}
	case phase == contest.GameVote:
		if game := t.pool().Find(choice); game != nil {
			t.voteGame(c.guest, game.ID)
		} else {
			c.unknown("choice", choice, c.ballot())
		}
	default:
		contestants := t.contest.Contestants()
		if i := slices.IndexFunc(contestants, func(other contest.Contestant) bool { return strings.EqualFold(other.Name, choice) }); i >= 0 {
			t.voteFor(c.guest, contestants[i].ID)
		} else if i := slices.IndexFunc(contestants, func(other contest.Contestant) bool { return strings.EqualFold(show.ShortName(other.Entrant), choice) }); i >= 0 {
			t.voteFor(c.guest, contestants[i].ID)
		} else {
			c.unknown("choice", choice, c.ballot())
		}
	}
}

// showingsOf lists the running contests in a hall or with a contestant; all of them with no argument.
func (c *caller) showingsOf(args []string) []showing {
	return slices.DeleteFunc(c.venue.desk.showings(), func(s showing) bool {
		return len(args) > 0 && suggest.Fold(s.hall.ID) != suggest.Fold(args[0]) &&
			!slices.ContainsFunc(s.status.Standings, func(e live.Standing) bool { return !e.Bot && strings.EqualFold(e.Name, args[0]) })
	})
}

func (c *caller) spectate(args []string) {
	if t := c.guest.theatre(); t != nil && t.round != nil && !t.round.seats(c.guest) {
		if len(args) == 0 {
			t.round.screen.next(c.guest)
		}
		if len(args) == 0 || t.round.screen.choose(c.guest, args[0]) {
			return
		}
	}
	showings := c.showingsOf(args)
	if len(showings) == 0 {
		c.reply(text.Join(c.say("contest.none"), c.button("/contest", "button.contests")))
		return
	}
	// Starting after the caller's own lets them go round the contests.
	own := slices.IndexFunc(showings, func(s showing) bool { return s.room == c.guest.in })
	showings = slices.Concat(showings[own+1:], showings[:own+1])
	i := slices.IndexFunc(showings, func(s showing) bool { return s.status.Spectators < contest.MaxSpectators })
	c.guest.spectate(showings[max(i, 0)].room)
}

// people names a contest's human contestants.
func (s showing) people() (names []string) {
	for _, standing := range s.status.Standings {
		if !standing.Bot {
			names = append(names, standing.Name)
		}
	}
	return names
}

func (s showing) details() []lang.Arg {
	return append(s.names(), lang.String("players", strings.Join(s.people(), ", ")), lang.Nested("phase", "stage."+s.status.Phase, s.status.Phase))
}

func (c *caller) listContests([]string) {
	const mostListed = 15
	showings := c.venue.desk.showings()
	if len(showings) == 0 {
		c.reply(text.Join(c.say("contest.none"), c.button("/contest", "button.contests")))
	}
	for _, s := range showings[:min(len(showings), mostListed)] {
		line := c.say("contest.listed", s.details()...)
		if s.hasPlace {
			line = text.Join(line, c.button("/contest join "+s.hall.ID+" "+s.category.ID+" "+s.rank.String(), "button.join"))
		} else if people := s.people(); len(people) > 0 {
			line = text.Join(line, c.button("/contest spectate "+people[0], "button.watch"))
		}
		c.reply(line)
	}
	if len(showings) > mostListed {
		c.tell("list.more", lang.Int("count", len(showings)-mostListed))
	}
}

func (c *caller) addBots(args []string) {
	t := c.theatre()
	if t == nil {
		return
	}
	count := t.bill.hall.Rules.MaxContestants
	var difficulty contest.Difficulty
	for _, arg := range args {
		if n, err := strconv.Atoi(arg); err == nil && n > 0 {
			count = n
		} else if i, ok := c.choose("difficulty", arg, difficultyNames(c)); ok {
			difficulty = contest.Difficulties()[i]
		} else {
			return
		}
	}
	for added := range count {
		if err := t.driver.AddBot(t.now(), difficulty); err != nil {
			if added == 0 {
				c.tell(refusalKey(err))
			}
			return
		}
	}
}

func (c *caller) cancelContests(args []string) {
	if len(args) == 0 && c.guest == nil {
		c.tell("admin.cancel-which")
		return
	}
	if len(args) == 0 {
		if t := c.theatre(); t != nil {
			t.cancel()
		}
		return
	}
	showings := c.showingsOf(args)
	for _, s := range showings {
		s.room.post(s.room.area.(*theatre).cancel)
	}
	c.tell("admin.cancelled", lang.Int("count", len(showings)))
}
