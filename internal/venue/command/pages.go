package command

import (
	"fmt"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// pageLines fits an open chat box, with most entries on two lines.
const pageLines = 8

// Page is one page of a list in chat, from 1.
type Page int64

// PageArg is the first page if it is left out.
func PageArg() Arg[Page] {
	return Single("[PAGE]", func(c *Caller, word string) (Page, bool) {
		number, ok := c.ParseWhole("[PAGE]", word, 1, 1_000_000)
		return Page(number), ok
	}).Or(1)
}

// InStore asks for one line more than is shown, to learn whether there is another page.
func (p Page) InStore() store.Page {
	return store.Page{Offset: int(p-1) * pageLines, Limit: pageLines + 1}
}

// ShowPage shows the first of the entries that are left, and then does [Caller.OfferPages].
func ShowPage[T any](c *Caller, line string, page Page, left []T, show func(T) text.Text) {
	if len(left) == 0 && page > 1 {
		c.Tell("list.no-page")
		return
	}
	for _, entry := range left[:min(len(left), pageLines)] {
		c.Reply(show(entry))
	}
	c.OfferPages(line, page, len(left) > pageLines)
}

// OfferPages ends a page with the commands, which can be clicked, for those beside it. Line lacks only the number.
func (c *Caller) OfferPages(line string, page Page, hasNext bool) {
	offer := func(key string, page Page) {
		command := fmt.Sprint(line, " ", page)
		c.Reply(c.Say(key, lang.String("command", command)).Runs(command, nil))
	}
	if page > 1 {
		offer("list.previous", page-1)
	}
	if hasNext {
		offer("list.next", page+1)
	}
}
