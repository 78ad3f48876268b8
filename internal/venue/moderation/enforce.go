package moderation

import (
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/room"
)

func account(p *room.Player) store.Player { return store.Player{ID: p.UUID(), Name: p.Name()} }

// Refusal is the message for a player who is banned, and nil for anyone else.
func (m *Moderator) Refusal(who store.Player, language *lang.Language) text.Text {
	ban := m.env.Storage.Sanction(who, store.Ban)
	if ban == nil {
		return nil
	}
	refusal := language.Say("door.banned", lang.String("reason", ban.Reason))
	if ban.Until.IsZero() {
		return refusal
	}
	return text.Lines(refusal, language.Say("sanction.ban-ends", term(m.env, language, *ban)))
}

// enforce applies the sanctions in force to a player, wherever they were given. It is for their room's goroutine.
func (m *Moderator) enforce(p *room.Player) {
	if refusal := m.Refusal(account(p), p.Language); refusal != nil {
		p.Kick(refusal)
	}
	if p.Closed() {
		return
	}
	var muteID, told string
	if mute := m.env.Storage.Sanction(account(p), store.Mute); mute != nil {
		muteID = mute.ID
	}
	m.withSpeaker(p.UUID(), func(s *speaker) { told, s.toldMute = s.toldMute, muteID })
	if told != muteID && !m.TellIfMuted(p) {
		p.Tell("sanction.may-speak")
	}
	for _, warning := range m.env.Storage.SanctionsOf(account(p), store.Warning) {
		p.Title(p.Say("sanction.warning-title"), nil)
		p.Tell("sanction.warning", lang.String("reason", warning.Reason))
		m.env.Storage.Lift(store.Lift{Player: account(p), Kind: store.Warning, Only: warning.ID}, nil)
	}
}

// TellIfMuted reports whether a player is muted, and if so tells them why and until when.
func (m *Moderator) TellIfMuted(p *room.Player) bool {
	mute := m.env.Storage.Sanction(account(p), store.Mute)
	if mute != nil {
		p.Tell("sanction.muted", term(m.env, p.Language, *mute), lang.String("reason", mute.Reason))
	}
	return mute != nil
}
