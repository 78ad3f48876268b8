// Package cli is contesthall's command line, a file for each command. docs/run/cli.md is its manual.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/contesthall/contesthall/internal/app/console"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/minigames"
)

const (
	programName = "contesthall"
	modulePath  = "github.com/contesthall/contesthall"
	exitFailure = 1
	exitUsage   = 2
)

type commandLine struct {
	JSON    bool             `help:"Write the answer as a single JSON value, for scripts."`
	Version kong.VersionFlag `help:"Show the version."`

	Serve      serveCommand      `cmd:"" default:"withargs" help:"Run the server. This is the default."`
	Init       initCommand       `cmd:"" help:"Write halls.yml, music/ and examples to edit."`
	Check      checkCommand      `cmd:"" help:"List every fault and warning in a config."`
	Games      gamesCommand      `cmd:"" help:"List the games."`
	Song       songCommand       `cmd:"" help:"Look at a .nbs or MIDI song, hear it or convert it."`
	Simulate   simulateCommand   `cmd:"" help:"Have bots play a game, contest or tournament, with no server."`
	History    historyCommand    `cmd:"" help:"List past contests and runs."`
	Replay     replayCommand     `cmd:"" help:"Recheck or draw stored runs."`
	Player     playerCommand     `cmd:"" help:"Export or erase one player's data."`
	Backup     backupCommand     `cmd:"" help:"Copy the database to a file, even while the server runs."`
	Restore    restoreCommand    `cmd:"" help:"Load a backup into an empty database."`
	Migrate    migrateCommand    `cmd:"" help:"Copy the SQLite database into PostgreSQL."`
	Completion completionCommand `cmd:"" help:"Print a shell's tab completion script."`
}

const overview = `A Minecraft Java server for staged contests and minigames.

Examples:
  contesthall                    run a server on this machine
  contesthall init               write halls.yml, to make it your own
  contesthall simulate contest   watch bots compete, here in the terminal`

// usageError is a mistake in the command line itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Run carries out a command line, given without the program's name, and returns the exit status. The games
// must have passed content.CheckGames.
func Run(games minigames.List, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var commands commandLine
	answered := false // by --help or --version
	parser := kong.Must(&commands,
		kong.Name(programName), kong.Description(overview), kong.Vars{"version": version()},
		kong.PostBuild(addLongHelp),
		kong.HelpOptions{Compact: true, NoAppDescFormat: true, WrapUpperBound: 120},
		kong.Writers(stdout, stderr), kong.Exit(func(int) { answered = true }),
	)
	streams := &streams{in: stdin, out: stdout, err: stderr}
	if len(args) > 0 && args[0] == completeRequest {
		for _, match := range completions(games, parser.Model.Node, args[1:]) {
			streams.say("%s", match)
		}
		return 0
	}
	if len(args) > 0 && (args[0] == "help" || args[0] == "version") {
		args = slices.Concat(args[1:], []string{"--" + args[0]})
	}
	parsed, err := parser.Parse(args)
	if answered {
		return 0
	}
	if parseErr, ok := errors.AsType[*kong.ParseError](err); ok {
		parsed, err = parseErr.Context, usageError{cmp.Or(misspeltCommand(parser.Model.Node, args), err)}
	} else if err == nil {
		streams.json = commands.JSON
		err = parsed.Run(streams, games)
	}
	return report(stderr, parsed, errors.Join(err, streams.failure))
}

// misspeltCommand makes the suggestion that kong does not,
// since it reads an unknown first word as an argument of serve.
func misspeltCommand(root *kong.Node, args []string) error {
	commands := names(root.Children, nodeName)
	if len(args) == 0 || strings.HasPrefix(args[0], "-") || slices.Contains(commands, args[0]) {
		return nil
	}
	return unknown("command", args[0], commands)
}

func nodeName(command *kong.Node) string { return command.Name }

func report(stderr io.Writer, parsed *kong.Context, err error) int {
	if err == nil {
		return 0
	}
	fmt.Fprintln(stderr, programName+": "+console.Clean(err.Error()))
	if panicked, ok := errors.AsType[*minigames.PanicError](err); ok {
		fmt.Fprintln(stderr, console.Clean(panicked.Stack))
	}
	if !errors.As(err, new(usageError)) {
		return exitFailure
	}
	command := programName
	if parsed != nil && parsed.Selected() != nil {
		if node := parsed.Selected(); node.Parent.DefaultCmd == node {
			command = node.Parent.FullPath()
		} else {
			command = node.FullPath()
		}
	}
	fmt.Fprintf(stderr, "For help, run: %s --help\n", command)
	return exitUsage
}

func version() string {
	return fmt.Sprintf("%s %s (%s, %s/%s) for Minecraft Java %s",
		programName, release(), runtime.Version(), runtime.GOOS, runtime.GOARCH, minecraftReleases())
}

// release is contesthall's own version, also when another module is the program.
func release() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(build.Deps, &build.Main) {
			if module.Path == modulePath && module.Version != "" && module.Replace == nil {
				return module.Version
			}
		}
	}
	return "(devel)"
}

func minecraftReleases() string { return strings.Join(protocol.NewVersions().Releases(), ", ") }
