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

// ShowPage shows the first of the entries that are left. If there are more, the message with the key more gives the
// {command} for the next page. Line is the command without its page.
func ShowPage[T any](c *Caller, more, line string, page Page, left []T, show func(T) text.Text) {
	for _, entry := range left[:min(len(left), pageLines)] {
		c.Reply(show(entry))
	}
	if next := fmt.Sprint(line, " ", page+1); len(left) > pageLines {
		c.Reply(c.Say(more, lang.String("command", next)).Runs(next, nil))
	}
}
