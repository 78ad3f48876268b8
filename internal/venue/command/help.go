package command

import (
	"strings"

	"github.com/contesthall/contesthall/internal/engine/lang"
)

// Help is /help.
func Help() Action {
	names := func(c *Caller) []string { return c.commands.Names() }
	return Do1(Words("[COMMAND]").Suggesting(names), help)
}

func help(c *Caller, words []string) {
	if len(words) > 0 {
		if line := c.commands.Find(words); line.Name != "" {
			c.explain(line)
		} else {
			c.TellUnknown("command", words[0], c.commands.Names())
		}
		return
	}
	c.Tell("help.heading")
	for _, top := range c.commands {
		if top.hasAction() {
			top.Sub = nil // Subcommands are listed only for a word that does nothing alone.
		}
		c.explain(Line{Command: top, Path: []string{top.Name}})
	}
}

// explain gives a line of help for each form of a command.
func (c *Caller) explain(line Line) {
	for _, form := range line.Forms() {
		key := "help." + strings.Join(form.Path, ".")
		c.Tell("help.line", lang.String("usage", form.Synopsis()), lang.Nested("help", key, ""))
	}
}
