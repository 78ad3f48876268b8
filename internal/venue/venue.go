// Package venue is everything that players do on one server. It lets them in, declares the commands, and joins its
// subpackages together. From the lowest, those are:
//
//   - medals: which one a run deserves
//   - outfit: what a player wears
//   - room: a goroutine and its players
//   - directory: who is where, and the queue for contests
//   - command: parsing, completion and help
//   - invite: one player's invitation to another
//   - partner: its name, training and moves
//   - progress: points, leaderboards and profiles
//   - shop: what points buy
//   - you: a player's own menu, news and first steps
//   - jukebox: choosing a song
//   - match: one running contest
//   - runner: a series of matches
//   - duels, cups: two kinds of series
//   - lobby: free play and replays
//   - ghosts: choosing a stored run to race
//   - daily: the daily challenge
//   - matchmaking: choosing a contest to enter or watch
//   - party: friends who follow a leader
//   - tournament: registration, stored results and prizes
//   - schedule: events that open at set times
//   - season: standings that end with prizes
//   - moderation: sanctions, the rules of chat, messages and reports
//   - review: held runs, and voiding results
//   - admin: the admins' commands
package venue

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/tick"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/admin"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/cups"
	"github.com/contesthall/contesthall/internal/venue/daily"
	"github.com/contesthall/contesthall/internal/venue/directory"
	"github.com/contesthall/contesthall/internal/venue/duels"
	"github.com/contesthall/contesthall/internal/venue/invite"
	"github.com/contesthall/contesthall/internal/venue/lobby"
	"github.com/contesthall/contesthall/internal/venue/match"
	"github.com/contesthall/contesthall/internal/venue/matchmaking"
	"github.com/contesthall/contesthall/internal/venue/moderation"
	"github.com/contesthall/contesthall/internal/venue/party"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/review"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/internal/venue/schedule"
	"github.com/contesthall/contesthall/internal/venue/season"
	"github.com/contesthall/contesthall/internal/venue/tournament"
	"github.com/contesthall/contesthall/internal/venue/you"
)

// Options wire a venue into a server.
type Options struct {
	Content *content.Snapshot
	Library *music.Library
	Storage *queue.Queue
	// Store is behind Storage. Only what may wait, such as the scheduler, is given it.
	Store *store.Store
	// Positions are the halls' stored counters for sequential selection.
	Positions map[string]int
	Overrides directory.Overrides
	Clock     *tick.Clock
	Meter     *tick.Meter
	Log       *slog.Logger
	Seeds     room.Seeds
	// Authenticated says that Mojang or a proxy has checked the players' UUIDs.
	Authenticated bool
	// Demo makes everyone an admin, and labels points as demo points.
	Demo bool
	// Reload reads the config again and returns what to tell the admin. It may wait for the disk.
	Reload func() admin.Reloaded
	// SaveOverrides keeps the halls' Overrides for the next start, and Mark writes a position into the config and
	// reloads that. Both may wait for the disk.
	SaveOverrides func() error
	Mark          func(content.Mark) (content.Mark, admin.Reloaded, error)
	// Stop asks the server to shut down, without waiting.
	Stop func()

	// These are set by New, for the commands that need them.
	tournaments *tournament.Manager
	moderator   *moderation.Moderator
	invitations *invite.Invitations
	parties     *party.Parties
	duels       *duels.Manager
	daily       *daily.Manager
	cups        *cups.Manager
	schedules   *schedule.Scheduler
	seasons     *season.Manager
}

// Venue is one server's rooms and players. Its methods may be called from any goroutine.
type Venue struct {
	env         *room.Env
	directory   *directory.Directory
	commands    *command.Dispatcher
	moderator   *moderation.Moderator
	parties     *party.Parties
	cups        *cups.Manager
	daily       *daily.Manager
	heldRuns    *review.Notices
	tournaments *tournament.Manager
	schedules   *schedule.Scheduler
	news        []you.News
	seasons     *season.Manager
	// store is only given the rules of medals.
	store *store.Store
	// library is for the console's completion and DrawDaily, which may wait for the disk.
	library *music.Library
	alerts  alerts
	// logins is how many there have been. It gives each player an entity id.
	logins atomic.Int32
	// connecting lets one player in at a time, so that each is counted before the next is checked against the limit.
	connecting sync.Mutex
}

// New opens a venue. No room runs until someone joins.
func New(options Options) *Venue {
	env := room.NewEnv(options.Content, options.Library, Permissions())
	env.Storage, env.Clock, env.Meter, env.Log = options.Storage, options.Clock, options.Meter, options.Log
	env.Authenticated, env.Demo, env.Seeds = options.Authenticated, options.Demo, options.Seeds
	v := &Venue{env: env, library: options.Library, store: options.Store}
	v.alerts.standing = map[string][]lang.Arg{}
	v.setMedalRules()
	v.directory = directory.New(env, directory.Options{
		NewLobby: func(snapshot *content.Snapshot) *room.Room { return lobby.New(env, snapshot) },
		NewMatch: func(request directory.MatchRequest) (directory.Match, error) {
			return match.New(env, v.directory, request)
		},
		PublicRequest: v.publicRequest, Positions: options.Positions, Overrides: options.Overrides,
	})
	v.moderator = moderation.New(env, v.directory)
	env.Chat, options.moderator = v.moderator, v.moderator
	options.invitations = &invite.Invitations{}
	v.parties = party.New(v.directory, options.invitations)
	env.Parties, options.parties = v.parties, v.parties
	v.heldRuns = review.NewNotices(env, v.directory)
	env.RunHeld = v.heldRuns.Check
	v.cups = cups.New(env, v.directory)
	options.cups, options.duels = v.cups, duels.New(env, v.directory, options.invitations)
	v.tournaments = tournament.New(env, v.directory)
	options.tournaments = v.tournaments
	v.schedules = schedule.New(env, v.directory, schedule.Options{
		Store: options.Store, OpenCup: v.cups.Open, OpenTournament: v.tournaments.Open,
	})
	options.schedules = v.schedules
	v.daily = daily.New(options.Store)
	options.daily = v.daily
	v.seasons = season.New(env, v.directory, options.Store)
	options.seasons = v.seasons
	v.news = news(options)
	v.commands = command.NewDispatcher(env, v.directory, commands(options))
	env.Directory, env.Commands = v.directory, v.commands
	env.Storage.OnMark(v.followMark)
	env.Background((*music.Library).Scan)
	return v
}

// news is what a player may be told when they join, the most important first.
func news(options Options) []you.News {
	return []you.News{
		options.seasons.News,
		you.Known(progress.BackdatedMedals),
		daily.News,
		you.Known(options.schedules.News),
	}
}

// setMedalRules has the store give medals, unless the config turns them off.
func (v *Venue) setMedalRules() {
	if v.Content().Config.Progress.Medals {
		v.store.SetMedalRules(v.env.Medals.Grade)
	} else {
		v.store.SetMedalRules(nil)
	}
}

// followMark brings a stored flag to its player, since another server may have set it.
func (v *Venue) followMark(mark store.Mark) {
	if p := v.directory.Find(mark.Player.ID.String()); p != nil {
		p.Post(func() { p.Mark(mark) })
	}
}

// publicRequest is for a contest that anyone may watch, and anyone of its rank with its hall's permission may enter.
func (v *Venue) publicRequest(wanted directory.Contest) directory.MatchRequest {
	return directory.MatchRequest{
		Contest: wanted, Public: true,
		Admits: func(p *room.Player, purpose room.Purpose) (text.Text, bool) {
			if refusal, ok := matchmaking.MayVisit(p, wanted.Hall, purpose); !ok {
				return refusal, false
			}
			if purpose != room.Compete || wanted.Rank <= progress.HighestRank(p, wanted.Category.ID) {
				return nil, true
			}
			rank, category := messages.Rank(wanted.Rank.String()), messages.CategoryID(wanted.Category.ID)
			needed := lang.Nested("needed", "rank."+(wanted.Rank-1).String(), "")
			return p.Say("contest.rank-locked", rank, category, needed), false
		},
		Decided: func(result directory.MatchResult) { progress.SaveContest(v.env, wanted, result) },
	}
}

// Content is the snapshot in force.
func (v *Venue) Content() *content.Snapshot { return v.env.Content() }

// SetContent puts a new snapshot in force. Contests and games that are running finish under their old one.
func (v *Venue) SetContent(next *content.Snapshot) {
	v.env.SetContent(next)
	v.setMedalRules()
	for _, p := range v.directory.Players() {
		p.Post(p.Recheck)
	}
	v.directory.FollowConfig()
	v.schedules.FollowConfig()
	v.seasons.FollowConfig()
}

// Overrides are the halls that commands have opened or closed.
func (v *Venue) Overrides() directory.Overrides { return v.directory.Overrides() }

// TellAdmins shows those online who may reload the outcome of a reload that none of them asked for.
func (v *Venue) TellAdmins(outcome admin.Reloaded) {
	for _, p := range v.directory.Players() {
		p.Post(func() {
			if p.Can(room.Reload) {
				outcome.Tell(v.commands.Caller(p))
			}
		})
	}
}

// Background runs a job that may wait for the disk, and that Close waits for.
func (v *Venue) Background(job func()) { v.env.Background(func(*music.Library) { job() }) }

// Command runs a line from the console. Replies may come after it returns, on other goroutines.
func (v *Venue) Command(line string, reply func(string)) { v.commands.RunConsole(line, reply) }

// Complete lists what can replace a console line from an index on. It may read the disk.
func (v *Venue) Complete(line string) (from int, matches []string) {
	completion := v.commands.CompleteConsole(line)
	var songs []string
	if completion.Songs {
		songs = completion.SongNames(v.library)
	}
	return completion.From, completion.Matches(songs)
}

// Online is how many players are connected.
func (v *Venue) Online() int { return v.directory.Online() }

// Live describes the halls and their contests as they are now.
func (v *Venue) Live() directory.VenueStatus {
	status := v.directory.Live()
	status.Events = v.schedules.Upcoming()
	return status
}

// DrawDaily stores today's challenge if there is none yet. It waits for the database and the disk.
func (v *Venue) DrawDaily(ctx context.Context, s *store.Store) error {
	return daily.Draw(ctx, s, v.Content(), v.library, v.env.Seeds)
}

// Stopping comes before the players' connections are closed, so that nobody loses a match or a daily try by that.
func (v *Venue) Stopping() {
	v.daily.Stopping()
	v.schedules.Close()
	v.tournaments.Close()
}

// Close waits for the rooms to empty and end. Close the players' connections first.
func (v *Venue) Close() {
	v.schedules.Close()
	v.seasons.Close()
	v.moderator.Close()
	v.heldRuns.Close()
	v.tournaments.Close()
	v.directory.Close()
	v.env.Close()
}
