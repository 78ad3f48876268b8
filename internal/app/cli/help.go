package cli

import (
	"strings"

	"github.com/alecthomas/kong"
)

// longHelp has the help texts that do not fit in a struct tag's line. A tag names one as ${name}.
func longHelp() kong.Vars {
	return kong.Vars{
		"backupFileHelp": "A new file, or a folder to put one in. By default, a dated file in backups/.",
		"botHelp":        "easy, medium (the default), hard, expert, perfect, masher or idle.",
		"configHelp":     "The config. By default halls.yml; if that is missing, the built-in example.",
		"difficultyHelp": "The chart's difficulty: easy, medium (the default), hard or expert.",
		"formatHelp":     "single (the default), double, round-robin or swiss.",
		"historyLimitHelp": "The most contests, and the most runs; 0 is all. " +
			"By default 20 as text, and all as JSON or CSV.",
		"lanesHelp":  "The chart's lanes, from 1 to 5. By default 4, though the game has 3 unless lane-count is set.",
		"listenHelp": "Listen on this host:port, in place of server.listen. A port alone is on this machine.",
		"migrateToHelp": "The PostgreSQL database. " +
			"By default storage.url, which keeps the password out of your shell's history.",
		"portHelp":         "Listen on this port, at the host of --listen or server.listen.",
		"rankHelp":         "normal (the default), super, hyper or master.",
		"seatHelp":         "Put a person in one seat: greedy takes the highest figure, random any, or give a level.",
		"simulateGameHelp": "Play a game many times. The word 'game' may be left out.",
		"simulateHallHelp": "Use this hall's settings. " +
			"By default a game uses those of free play, and a contest the first hall's.",
	}
}

// examples formats the command lines that end a command's help.
func examples(commandLines ...string) string {
	const lead = "\n\t" + programName + " "
	return "\n\nExamples:\n" + lead + strings.Join(commandLines, lead)
}
