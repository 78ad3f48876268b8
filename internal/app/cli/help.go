package cli

import (
	"cmp"
	"strings"

	"github.com/alecthomas/kong"
)

// addLongHelp gives each command and flag the text that its longhelp tag names. As kong's own variables they would be
// expanded again for every flag, which is a tenth of a start.
func addLongHelp(parser *kong.Kong) error {
	texts := longHelp()
	return kong.Visit(parser.Model.Node, func(part kong.Visitable, next kong.Next) error {
		switch part := part.(type) {
		case *kong.Node:
			part.Help = cmp.Or(texts[part.Tag.Get("longhelp")], part.Help)
		case *kong.Value:
			part.Help = cmp.Or(texts[part.Tag.Get("longhelp")], part.Help)
		}
		return next(nil)
	})
}

// longHelp has the help texts that do not fit in a struct tag's line.
func longHelp() map[string]string {
	return map[string]string{
		"backupFile": "A new file, or a folder to put one in. By default, a dated file in backups/.",
		"bot":        "easy, medium (the default), hard, expert, perfect, masher or idle.",
		"config":     "The config. By default halls.yml; if that is missing, the built-in example.",
		"difficulty": "The chart's difficulty: easy, medium (the default), hard or expert.",
		"format":     "single (the default), double, round-robin or swiss.",
		"historyLimit": "The most contests, and the most runs; 0 is all. " +
			"By default 20 as text, and all as JSON or CSV.",
		"lanes":  "The chart's lanes, from 1 to 5. By default 4, though the game has 3 unless lane-count is set.",
		"listen": "Listen on this host:port, in place of server.listen. A port alone is on this machine.",
		"migrateTo": "The PostgreSQL database. " +
			"By default storage.url, which keeps the password out of your shell's history.",
		"port":         "Listen on this port, at the host of --listen or server.listen.",
		"rank":         "normal (the default), super, hyper or master.",
		"seat":         "Put a person in one seat: greedy takes the highest figure, random any, or give a level.",
		"simulateGame": "Play a game many times. The word 'game' may be left out.",
		"simulateHall": "Use this hall's settings. " +
			"By default a game uses those of free play, and a contest the first hall's.",
	}
}

// examples formats the command lines that end a command's help.
func examples(commandLines ...string) string {
	const lead = "\n\t" + programName + " "
	return "\n\nExamples:\n" + lead + strings.Join(commandLines, lead)
}
