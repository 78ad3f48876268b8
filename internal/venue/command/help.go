package command

import (
	"maps"
	"slices"
	"strings"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/input/permission"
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
	c.explain(c.commands.Find(nil))
	if c.Player == nil {
		return
	}
	ofCommands := c.commands.Defaults()
	for _, name := range slices.Sorted(maps.Keys(c.Env.Defaults)) {
		if _, listed := ofCommands[name]; !listed && c.Can(name) {
			key := "permission." + strings.TrimPrefix(string(name), permission.Prefix)
			c.Tell("help.also", lang.Nested("help", key, ""))
		}
	}
	c.Tell("help.no-typing") // Last, since a long list scrolls out of sight.
}

// explain gives a line of help for each form of a command.
func (c *Caller) explain(line Line) {
	for _, form := range line.Forms() {
		key := "help." + strings.Join(form.Path, ".")
		help := c.Say("help.line", lang.String("usage", form.Synopsis()), lang.Nested("help", key, ""))
		if len(form.Aliases) > 0 {
			help = append(help, c.Say("help.aliases", lang.String("aliases", "/"+strings.Join(form.Aliases, ", /")))...)
		}
		c.Reply(help)
	}
}
