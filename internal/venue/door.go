package venue

import (
	"context"

	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/player"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// Admit says why someone who is logging in may not, or nil. It waits for the database only before
// refusing, since Join reads the profile and decides again.
func (v *Venue) Admit(who gateway.Profile) text.Text {
	language := v.programme.Load().Messages.For("")
	profile := v.keeper.LastKnown(store.Player{ID: who.UUID, Name: who.Name})
	if v.refusal(&profile, language) == nil {
		return nil
	}
	profile = v.login(who)
	return v.refusal(&profile, language)
}

func (v *Venue) login(who gateway.Profile) store.Profile {
	return v.keeper.Login(context.Background(), store.Player{ID: who.UUID, Name: who.Name})
}

func (v *Venue) refusal(profile *store.Profile, language *lang.Language) text.Text {
	if unwelcome := v.unwelcome(profile, language); unwelcome != nil {
		return unwelcome
	}
	switch online, returning := v.desk.census(profile.ID); {
	case returning || v.isAdmin(profile) && !v.options.Demo:
		return nil
	case online >= v.programme.Load().Config.Server.MaxPlayers:
		return language.Say("door.full")
	case v.options.Meter.Strained() && online >= leastStraining:
		return language.Say("door.busy")
	}
	return nil
}

func (v *Venue) unwelcome(profile *store.Profile, language *lang.Language) text.Text {
	switch list := v.programme.Load().Config.Server.AllowList; {
	case profile.Ban != nil:
		return language.Say("door.banned", lang.String("reason", profile.Ban.Reason))
	case list.Enabled && !v.isAdmin(profile) && !profile.Allowed && !v.isListed(list.Names.Has, profile):
		return language.Say("door.not-allowed")
	}
	return nil
}

func (g *guest) expelIfUnwelcome() {
	if reason := g.venue.unwelcome(&g.profile, g.Language); reason != nil {
		g.Kick(reason)
	}
}

// leastStraining is the fewest players whom late ticks are put down to; with fewer, the machine is busy with something else.
const leastStraining = 100

func (v *Venue) isAdmin(profile *store.Profile) bool {
	admins := v.programme.Load().Config.Server.Admins
	if v.options.Online && profile.Fallback { // Without the database, nobody knows whose the name is.
		return profile.Op || admins.Has("", profile.ID)
	}
	return v.options.Demo || profile.Op || v.isListed(admins.Has, profile)
}

// isListed binds a name in the config to the first account that logged in under it, since
// Minecraft names can be given up and taken by someone else.
func (v *Venue) isListed(has func(name string, id [16]byte) bool, profile *store.Profile) bool {
	if v.options.Online && profile.Namesake {
		return has("", profile.ID)
	}
	return has(profile.Name, profile.ID)
}

// Join takes in a connection that has reached the play state, in place of any earlier login of
// the same player. It waits for that to end, and for the database.
func (v *Venue) Join(conn *gateway.Conn) {
	current := v.programme.Load()
	g := newGuest(v, player.New(conn, v.desk.nextEntity(), current.Messages.For(conn.Locale())))
	for earlier := v.desk.find(g.id); ; {
		if earlier != nil {
			earlier.Kick(current.Messages.For(earlier.Locale()).Say("door.replaced"))
			<-earlier.gone
		}
		g.profile = v.login(conn.Profile())
		var refusal text.Text
		if earlier, refusal = v.letIn(g); refusal != nil {
			conn.Kick(refusal)
			return
		}
		if earlier == nil {
			break
		}
	}
	v.log.Info("joined", "player", g.Name(), "uuid", g.profile.ID, "protocol", conn.Version().Number)
	if current.Config.Server.Admins.Has(g.Name(), g.profile.ID) && !v.isAdmin(&g.profile) {
		v.log.Warn("an admin's name is not known to be this account's; if it is, put the UUID in server.admins", "player", g.Name(), "uuid", g.profile.ID)
	}
	g.greet(current.Config.Server.MaxPlayers)
	v.desk.place(g).admit(g)
}

// letIn checks a guest in, unless they are refused or another login of theirs got there first.
// It takes one at a time, so that each counts all those before.
func (v *Venue) letIn(g *guest) (earlier *guest, refusal text.Text) {
	v.door.Lock()
	defer v.door.Unlock()
	if refusal := v.refusal(&g.profile, g.Language); refusal != nil {
		return nil, refusal
	}
	earlier, open := v.desk.checkIn(g)
	if !open {
		return nil, g.Say("gateway.closing")
	}
	return earlier, nil
}

// greet sends what a client needs once, before any room.
func (g *guest) greet(maxPlayers int) {
	g.Send(protocol.Join{Entity: g.Body.Entity, MaxPlayers: maxPlayers, ViewDistance: world.ViewDistance, Online: g.venue.options.Online})
	g.Send(protocol.Abilities{Invulnerable: true})
	g.Send(protocol.FixedTime{Ticks: protocol.Noon})
	g.Send(protocol.AddPlayers{Players: []protocol.PlayerInfo{g.Info()}})
	g.Send(protocol.AddTeam{Team: "self", Members: []string{g.Name()}})
	g.Send(protocol.AddTeam{Team: "nameless", HideNames: true, Members: []string{entity.Nameless}})
	g.Body.AllowReach()
	g.Ears.Muted = g.profile.MusicMuted
	g.refresh()
}

// Online is how many players are connected.
func (v *Venue) Online() int { return v.desk.online() }
