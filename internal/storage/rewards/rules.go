// Package rewards turns results into RCON commands, signed webhooks and Discord announcements.
//
// ForContest and ForWin build deliveries, which the store queues in the transaction that credits the result.
// A Sender then works through that outbox. Deliveries name their target; its address and secret stay in the config.
package rewards

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/storage/store"
)

// Kind is a way of delivering.
type Kind string

// The kinds.
const (
	RCON    Kind = "rcon"
	Webhook Kind = "webhook"
	Discord Kind = "discord"
)

// Action is one thing to send to the Target of that kind and name.
type Action struct {
	Kind   Kind
	Target string
	// Template is the command, with placeholders. Only RCON has one.
	Template string
	// AwaitPlayer keeps a command until its player is on the target server.
	AwaitPlayer bool
}

// Rule gives its actions to each person whose result matches. An empty list matches anything.
type Rule struct {
	Arcade     bool // for paid arcade wins, where only Games is consulted; otherwise for contests
	Halls      []string
	Categories []string
	Ranks      []string
	Games      []string
	Places     []int
	Actions    []Action
}

// The types of event.
const (
	contestEvent    = "contest"
	winEvent        = "arcade_win"
	tournamentEvent = "tournament"
	seasonEvent     = "season"
	scheduleEvent   = "schedule"
	purchaseEvent   = "purchase"
)

// event is the result that a delivery reports. Its JSON form is both stored and sent to webhooks.
type event struct {
	Type      string   `json:"type"`
	Source    string   `json:"source"` // the id of the contest or run
	Player    string   `json:"player"`
	UUID      string   `json:"uuid"`
	Hall      string   `json:"hall,omitempty"`
	Category  string   `json:"category,omitempty"`
	Rank      string   `json:"rank,omitempty"`
	Place     int      `json:"place,omitempty"`
	Total     *float64 `json:"total,omitempty"` // a contest has one, even if it is 0
	Game      string   `json:"game"`
	Score     float64  `json:"score"`
	Points    int64    `json:"points"` // known only once the store has credited them
	Standings []line   `json:"standings,omitempty"`

	Tournament string `json:"tournament,omitempty"` // its id in the config
	Title      string `json:"title,omitempty"`
	Season     int    `json:"season,omitempty"`
	Item       string `json:"item,omitempty"` // a shop item's id

	// These are for a schedule, whose events go only to Discord.
	Opens   int64  `json:"opens,omitempty"` // in Unix seconds
	Command string `json:"command,omitempty"`
}

type line struct {
	Place int     `json:"place"`
	Name  string  `json:"name"`
	Bot   bool    `json:"bot"`
	Total float64 `json:"total"`
	Left  bool    `json:"left,omitempty"`
}

const bodyVersion = 1

// body is the stored form of a delivery.
type body struct {
	Version     int    `json:"version"`
	Template    string `json:"template,omitempty"`
	Event       event  `json:"event"`
	AwaitPlayer bool   `json:"await_player,omitempty"`
}

// ForContest returns the deliveries that a contest earns, for its Deliveries field.
// Bots earn none, and each Discord target gets one announcement of the whole standings.
func ForContest(rules []Rule, c store.Contest) (deliveries []store.Delivery) {
	standings := make([]line, len(c.Standings))
	for i, s := range c.Standings {
		standings[i] = line{s.Place, s.Name, s.Bot, s.Total, s.Left}
	}
	slices.SortStableFunc(standings, func(a, b line) int { return a.Place - b.Place })
	announced := map[string]bool{}
	for _, r := range rules {
		if !r.matchesContest(c) {
			continue
		}
		for _, s := range c.Standings {
			if s.Bot || (len(r.Places) > 0 && !slices.Contains(r.Places, s.Place)) {
				continue
			}
			e := event{
				Type: contestEvent, Source: c.ID, Hall: c.Hall, Category: c.Category, Rank: c.Rank,
				Place: s.Place, Total: &s.Total, Game: c.Game, Score: s.Minigame, Standings: standings,
			}
			deliveries = append(deliveries, r.deliveries(store.Player{ID: s.Player, Name: s.Name}, e, announced)...)
		}
	}
	return deliveries
}

// deliveries are the rule's for one person. It leaves out the Discord targets in announced, and adds the others there.
func (r Rule) deliveries(p store.Player, e event, announced map[string]bool) (all []store.Delivery) {
	for _, a := range r.Actions {
		if a.Kind == Discord {
			if announced[a.Target] {
				continue
			}
			announced[a.Target] = true
		}
		all = append(all, a.newDelivery(p, e))
	}
	return all
}

// ForWin returns the deliveries that an arcade win earns, for its claim.
func ForWin(rules []Rule, run store.Run) (deliveries []store.Delivery) {
	e := event{Type: winEvent, Source: run.ID, Game: run.Game, Score: run.Score}
	for _, r := range rules {
		if r.Arcade && allows(r.Games, run.Game) {
			for _, a := range r.Actions {
				deliveries = append(deliveries, a.newDelivery(run.Player, e))
			}
		}
	}
	return deliveries
}

func (r Rule) matchesContest(c store.Contest) bool {
	return !r.Arcade && allows(r.Halls, c.Hall) && allows(r.Categories, c.Category) && allows(r.Ranks, c.Rank) &&
		allows(r.Games, c.Game)
}

func allows(list []string, value string) bool {
	return len(list) == 0 || slices.ContainsFunc(list, func(s string) bool { return strings.EqualFold(s, value) })
}

func (a Action) newDelivery(p store.Player, e event) store.Delivery {
	e.Player, e.UUID = p.Name, p.ID.String()
	if a.Kind == RCON {
		e.Standings = nil
	}
	// Only a NaN could fail here, and the store refuses a result that holds one.
	encoded, _ := json.Marshal(body{bodyVersion, a.Template, e, a.AwaitPlayer})
	return store.Delivery{
		ID: store.NewID(), Kind: string(a.Kind), Target: a.Target, Player: p.ID,
		Body: string(encoded), Repeatable: a.Kind != RCON, Parked: a.AwaitPlayer,
	}
}
