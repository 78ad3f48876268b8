package venue

import (
	"github.com/contesthall/contesthall/internal/venue/daily"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/season"
	"github.com/contesthall/contesthall/internal/venue/shop"
	"github.com/contesthall/contesthall/internal/venue/you"
)

// youEntries are the items of /you, in order.
func youEntries() []you.Entry {
	return []you.Entry{
		shop.YouEntry,
		progress.MedalsEntry,
		you.Link("bone", "partner"),
		daily.Entry,
		season.Entry,
		you.Link("book", "stats"),
	}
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
