package command

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// Target is a player whom a command names. They may be offline, or may never have joined.
type Target struct {
	// Typed is a name or a UUID. It is empty if the argument was left out.
	Typed string
	// Player has the name, the UUID or both: what is known so far.
	Player store.Player
	// Online is nil unless they are.
	Online *room.Player
}

// Name is what to call the player in a reply.
func (t Target) Name() string { return cmp.Or(t.Player.Name, t.Typed) }

// Player is a [Target]. It refuses a word that can be no player's name or UUID.
func Player(usage string) Arg[Target] {
	return target(usage, `^[.*+-]?\w{1,16}$`) // Floodgate marks a Bedrock player's name.
}

// AnyName is Player for a command that takes something away. Older releases let any word be banned or made an admin.
func AnyName(usage string) Arg[Target] { return target(usage, `.`) }

func target(usage, namePattern string) Arg[Target] {
	return Single(usage, func(c *Caller, word string) (Target, bool) {
		if p := c.Directory.Find(word); p != nil {
			return Target{word, store.Player{ID: p.UUID(), Name: p.Name()}, p}, true
		}
		if id, ok := parseAccount(word); ok {
			return Target{Typed: word, Player: store.Player{ID: id}}, true
		}
		if !regexp.MustCompile(namePattern).MatchString(word) {
			c.Tell("target.invalid", lang.String("word", word))
			return Target{}, false
		}
		return Target{Typed: word, Player: store.Player{Name: word}}, true
	}).Suggesting(PlayerNames)
}

// parseAccount reads a UUID that an account can have, with or without dashes.
func parseAccount(word string) (uuid.UUID, bool) {
	id, err := uuid.Parse(word)
	standard, floodgate := id.Variant() == uuid.RFC4122, gateway.Profile{UUID: id}.IsBedrock()
	return id, err == nil && len(word) <= len(id.String()) && (standard || floodgate)
}

// WithAccount calls then with the target's name and UUID both known. If nobody like that has joined, or the database
// is away, it tells the caller instead. Unless the target is online, then runs as a [Lookup]'s show does.
func (c *Caller) WithAccount(who Target, then func(Target)) {
	if who.Online != nil {
		then(who)
		return
	}
	Lookup(c, nil, c.search(who), func(found search) {
		if who.Player = found.player; found.joined {
			then(who)
		} else {
			c.tellNotFound(who, found)
		}
	})
}

// WarnIfNew follows a change that also works before someone's first join. If nobody like the target has joined, it
// tells the caller so, since the name may be mistyped.
func (c *Caller) WarnIfNew(who Target) {
	if who.Online != nil {
		return
	}
	// Without the database there is nothing to warn of, and the change itself says that it is pending.
	_ = queue.Read(c.Env.Storage, c.search(who), func(found search, err error) {
		if err == nil && !found.joined {
			c.Reply(text.Join(c.Say("target.new", messages.Player(who.Typed)), c.didYouMean(found.meant)))
		}
	})
}

// OnceSaved is the storage queue's callback for a change about a target, which may be the zero Target. It calls saved
// on the writer's goroutine when the change is stored, and tells the caller of any delay or failure.
func (c *Caller) OnceSaved(who Target, saved func(store.Outcome)) queue.Done {
	return func(result queue.Result) {
		switch {
		case result.InMemory:
			c.Tell("admin.in-memory")
		case result.Pending:
			c.Tell("admin.pending")
		case errors.Is(result.Err, store.ErrNotFound) && who.Typed != "":
			Lookup(c, nil, c.search(who), func(found search) { c.tellNotFound(who, found) })
		case result.Err != nil:
			c.Tell("admin.failed", lang.String("problem", result.Err.Error()))
		default:
			saved(result.Outcome)
		}
	}
}

func (c *Caller) tellNotFound(who Target, found search) {
	c.Reply(text.Join(c.NoSuchPlayer(who.Typed), c.didYouMean(found.meant)))
}

// search is what the database knows of a target.
type search struct {
	joined bool
	player store.Player
	// meant is the nearest name, if they have not joined and some name is near.
	meant string
}

func (c *Caller) search(who Target) Query[search] {
	return func(ctx context.Context, s *store.Store) (search, error) {
		player, err := s.Find(ctx, who.Typed)
		if !errors.Is(err, store.ErrNotFound) {
			return search{joined: true, player: player}, err
		}
		names, err := s.NamesLike(ctx, who.Player.Name)
		meant, _ := suggest.Nearest(who.Player.Name, append(PlayerNames(c), names...))
		return search{meant: meant}, err
	}
}

func (c *Caller) didYouMean(nearest string) text.Text {
	if nearest == "" {
		return nil
	}
	return c.Say("unknown.did-you-mean", lang.String("nearest", nearest))
}

// IfMayActOn calls then unless the target has a staff permission that the caller lacks, so that a moderator cannot ban
// the owner. Otherwise it tells the caller. Unless the target is online or the caller is an admin, then runs as a
// [Lookup]'s show does.
func (c *Caller) IfMayActOn(who Target, then func()) {
	decide := func(theirs *room.Rights) {
		above := theirs.Has(room.AdminRole)
		for permission, role := range c.Env.Defaults {
			above = above || role.IsStaff() && theirs.Can(permission) && !c.Can(permission)
		}
		if above {
			c.Tell("target.above", messages.Player(who.Name()))
		} else {
			then()
		}
	}
	switch {
	case c.IsAdmin():
		then()
	case who.Online != nil:
		decide(who.Online.Rights())
	default:
		read := func(profile store.Profile, err error) {
			if err != nil {
				profile = c.Env.Storage.LastKnownOf(who.Player)
				profile.Fallback = false // A name in the config then protects whoever has it.
			}
			decide(c.Env.RightsOf(&profile))
		}
		if err := queue.Read(c.Env.Storage, ProfileOf(who), read); err != nil {
			read(store.Profile{}, err)
		}
	}
}

// ProfileOf asks for a target's profile. Someone who has never joined has a newcomer's, with the flags that wait for
// them.
func ProfileOf(who Target) Query[store.Profile] {
	return func(ctx context.Context, s *store.Store) (store.Profile, error) {
		player, err := s.Find(ctx, who.Typed)
		if err == nil {
			return s.Profile(ctx, player.ID, time.Now())
		}
		if !errors.Is(err, store.ErrNotFound) {
			return store.Profile{}, err
		}
		profile := store.NewProfile(who.Player)
		marks, err := s.Marks(ctx)
		profile.ApplyMarks(marks)
		return profile, err
	}
}
