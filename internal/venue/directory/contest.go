package directory

import (
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/messages"
	"github.com/contesthall/contesthall/internal/engine/lang"
)

// ContestChoice is the contest that a player has asked for. It holds only ids, so it outlasts a reload.
type ContestChoice struct {
	Hall, Category string
	Rank           contest.Rank
}

// Contest is a ContestChoice as one snapshot of the content defines it.
type Contest struct {
	Content  *content.Snapshot
	Hall     *config.Hall
	Category config.Category
	Rank     contest.Rank
	// NoRibbon makes it a contest whose winner gets none.
	NoRibbon bool
}

// In looks a choice up in a snapshot. It is false if a reload has removed the hall or the category.
func (c ContestChoice) In(snapshot *content.Snapshot) (Contest, bool) {
	if hall := snapshot.Config.Hall(c.Hall); hall != nil {
		for _, category := range hall.Categories {
			if category.ID == c.Category {
				return Contest{Content: snapshot, Hall: hall, Category: category, Rank: c.Rank}, true
			}
		}
	}
	return Contest{}, false
}

// Choice is what a player asks for to enter such a contest.
func (c Contest) Choice() ContestChoice { return ContestChoice{c.Hall.ID, c.Category.ID, c.Rank} }

// Names fills a message's {hall}, {category} and {rank}.
func (c Contest) Names() []lang.Arg {
	return []lang.Arg{messages.Hall(c.Hall), messages.Category(c.Category.Category), messages.Rank(c.Rank.String())}
}

// ColourOf is the dye of a category, as this hall or else any other has it.
func (c Contest) ColourOf(id string) string {
	for _, hall := range append([]config.Hall{*c.Hall}, c.Content.Config.Halls...) {
		for _, category := range hall.Categories {
			if category.ID == id {
				return category.Colour
			}
		}
	}
	return "white"
}
