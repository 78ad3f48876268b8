package progress

import (
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/queue"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/room"
)

// onceStored is the storage queue's callback for a result of the player's. Only after the commit does it say what
// they earned, and then it runs stored on the goroutine of their room.
func onceStored(p *room.Player, stored func(store.Credit)) queue.Done {
	return func(result queue.Result) {
		tell := func() {
			switch {
			case result.InMemory:
				p.Tell("store.in-memory")
			case result.Pending:
				p.Tell("store.pending")
			case result.Err != nil:
				p.Tell("store.failed")
			default:
				credit := result.For(p.UUID())
				applyCredit(p, credit)
				stored(credit)
				p.ShowProfile()
			}
		}
		p.Post(func() { p.TellEarnings(tell) })
	}
}

// TellCredit is the storage queue's callback for a result that earns a player only points.
func TellCredit(p *room.Player) queue.Done { return onceStored(p, func(store.Credit) {}) }

// applyCredit updates the player's balance, and tells them of their points and achievements.
func applyCredit(p *room.Player, credit store.Credit) {
	tellMedals(p, credit)
	if credit.Points > 0 {
		p.Profile.Balance = credit.Balance
		key := "points.earned"
		if credit.Multiplier > 1 {
			key = "points.earned-boosted"
		}
		p.Tell(key, lang.Int("points", credit.Points), Currency(p.Env), lang.Int("balance", credit.Balance),
			messages.Decimal("factor", credit.Multiplier))
	}
	for _, achievement := range credit.Achievements {
		p.Tell("achievement.earned", achievementName(achievement))
		p.Sounds.Play("ui.toast.challenge_complete", 1)
	}
	if p.Profile.Fallback {
		reloadProfile(p)
	}
}

func achievementName(a store.Achievement) lang.Arg {
	return lang.Nested("achievement", "achievement."+string(a), string(a))
}

// reloadProfile replaces a profile that is out of date, such as the empty one given while the database was away.
func reloadProfile(p *room.Player) {
	_ = p.Env.Storage.Profile(p.UUID(), func(profile store.Profile, err error) {
		if err == nil {
			p.Post(func() {
				p.Profile = profile
				p.Refresh()
			})
		}
	}) // If too many lookups are waiting, the player's next result tries again.
}
