package venue

import (
	"context"

	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/engine/world"
	"github.com/contesthall/contesthall/internal/mc/gateway"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/internal/venue/you"
)

// leastForOverload is the fewest players that late ticks are blamed on. With fewer, the machine is busy with
// something else, and refusing newcomers would not help.
const leastForOverload = 100

// Admit says why someone who is logging in may not, or nil. It waits for the database only before refusing, since
// Join reads the profile and decides again.
func (v *Venue) Admit(who gateway.Profile) text.Text {
	language := v.Content().Messages.For("")
	profile := v.env.Storage.LastKnown(store.Player{ID: who.UUID, Name: who.Name})
	if v.refusal(&profile, language) == nil {
		return nil
	}
	profile = v.loadProfile(who)
	return v.refusal(&profile, language)
}

func (v *Venue) loadProfile(who gateway.Profile) store.Profile {
	return v.env.Storage.Login(context.Background(), store.Player{ID: who.UUID, Name: who.Name})
}

// refusal is the message for a player who may not join now, or nil.
func (v *Venue) refusal(profile *store.Profile, language *lang.Language) text.Text {
	if banned := v.moderator.Refusal(profile.Player, language); banned != nil {
		return banned
	}
	if barred := v.env.Barred(profile, language); barred != nil {
		return barred
	}
	switch online, mayRejoin := v.directory.CountOthers(profile.ID); {
	case mayRejoin || v.env.RightsOf(profile).Can(room.JoinWhenFull) && !v.env.Demo:
		return nil
	case online >= v.Content().Config.Server.MaxPlayers:
		return language.Say("door.full")
	case v.env.Meter.Strained() && online >= leastForOverload:
		return language.Say("door.busy")
	}
	return nil
}

// Join takes over a connection that has reached the play state, in place of any earlier login of the same player.
// It waits for that one to end, and for the database.
func (v *Venue) Join(conn *gateway.Conn) {
	current := v.Content()
	p := room.NewPlayer(v.env, conn, entity.PlayerID(v.logins.Add(1)))
	for earlier := v.directory.Find(p.ID); ; {
		if earlier != nil {
			earlier.Kick(current.Messages.For(earlier.Locale()).Say("door.replaced"))
			<-earlier.Gone()
		}
		p.Profile = v.loadProfile(conn.Profile())
		var refusal text.Text
		if earlier, refusal = v.connect(p); refusal != nil {
			conn.Kick(refusal)
			return
		}
		if earlier == nil {
			break
		}
	}
	v.env.Log.Info("joined", "player", p.Name(), "uuid", p.Profile.ID, "protocol", conn.Version().Number)
	sendJoinPackets(p, current.Config.Server.MaxPlayers)
	v.moderator.Welcome(p)
	v.parties.Welcome(p)
	v.directory.ReserveFirstRoom(p).Send(p)
	v.tellAlerts(p)
	v.heldRuns.Greet(p)
	v.tournaments.Greet(p)
	v.seasons.Greet(p)
	you.Greet(p, v.news)
}

// connect records a player as online, unless they are refused or another login of theirs got there first.
func (v *Venue) connect(p *room.Player) (earlier *room.Player, refusal text.Text) {
	v.connecting.Lock()
	defer v.connecting.Unlock()
	if refusal := v.refusal(&p.Profile, p.Language); refusal != nil {
		return nil, refusal
	}
	earlier, open := v.directory.Connect(p)
	if !open {
		return nil, p.Say("gateway.closing")
	}
	return earlier, nil
}

// sendJoinPackets sends what a client needs once, before any room.
func sendJoinPackets(p *room.Player, maxPlayers int) {
	p.Send(protocol.Join{
		Entity: p.Body.Entity, MaxPlayers: maxPlayers, ViewDistance: world.ViewDistance, Online: p.Env.Authenticated,
	})
	p.Send(protocol.Abilities{Invulnerable: true})
	p.Send(protocol.FixedTime{Ticks: protocol.Noon})
	p.Send(protocol.AddPlayers{Players: []protocol.PlayerInfo{p.Info()}})
	p.Send(protocol.AddTeam{Team: "self", Members: []string{p.Name()}})
	p.Send(protocol.AddTeam{Team: "nameless", HideNames: true, Members: []string{entity.Nameless}})
	p.Body.AllowReach()
	p.Sounds.Muted = p.Profile.MusicMuted
	p.Refresh()
}
