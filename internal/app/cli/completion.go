package cli

import (
	"embed"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/contesthall/contesthall/bots"
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/minigames"
)

// completeRequest is the first argument when a completion script calls. The words already typed follow,
// and last the word being typed, after a colon because some shells drop an empty argument.
const completeRequest = "__complete"

//go:embed scripts
var scripts embed.FS

type completionCommand struct {
	Shell string `arg:"" complete:"shells" help:"bash, zsh, fish or powershell."`
}

func (completionCommand) Help() string {
	return `Add the line for your shell to its start-up file.

Examples:

	source <(contesthall completion bash)
	source <(contesthall completion zsh)
	contesthall completion fish | source
	contesthall completion powershell | Out-String | Invoke-Expression`
}

func shellNames() []string { return []string{"bash", "zsh", "fish", "powershell"} }

func (c completionCommand) Run(s *streams) error {
	shell, err := choose("shell", c.Shell, shellNames())
	if err != nil {
		return usageError{err}
	}
	script, err := scripts.ReadFile("scripts/" + shell)
	if err != nil {
		return err
	}
	return s.answer(map[string]string{"script": string(script)}, func() {
		for line := range strings.Lines(string(script)) {
			s.say("%s", line)
		}
	})
}

// completions answers a completeRequest. With none, the shell offers file names.
func completions(games minigames.List, command *kong.Node, words []string) []string {
	if len(words) == 0 {
		return nil
	}
	typing := strings.TrimPrefix(words[len(words)-1], ":")
	var awaited *kong.Flag // has been typed, and its value has not
	arguments := 0
	for _, word := range words[:len(words)-1] {
		child := slices.IndexFunc(command.Children, func(child *kong.Node) bool { return child.Name == word })
		switch {
		case word == "=": // bash splits --flag=value in three
		case awaited != nil:
			awaited = nil
		case strings.HasPrefix(word, "-"):
			for _, flag := range flagsOf(command) {
				if !flag.IsBool() && (word == "--"+flag.Name || word == "-"+string(flag.Short)) {
					awaited = flag
				}
			}
		case child >= 0:
			command = command.Children[child]
		default:
			arguments++
		}
	}
	var offers []string
	switch {
	case awaited != nil:
		offers = valuesOf(games, awaited.Value)
	case strings.HasPrefix(typing, "-"):
		offers = names(flagsOf(command), func(flag *kong.Flag) string { return "--" + flag.Name })
	case arguments == 0:
		offers = names(command.Children, nodeName)
		if positional := orDefault(command).Positional; len(positional) > 0 {
			offers = append(offers, valuesOf(games, positional[0])...)
		}
	}
	return slices.DeleteFunc(offers, func(offer string) bool { return !strings.HasPrefix(offer, typing) })
}

func orDefault(command *kong.Node) *kong.Node {
	if command.DefaultCmd != nil {
		return command.DefaultCmd
	}
	return command
}

func flagsOf(command *kong.Node) []*kong.Flag {
	return slices.Concat(orDefault(command).AllFlags(true)...)
}

func valuesOf(games minigames.List, value *kong.Value) []string {
	switch value.Tag.Get("complete") {
	case "games":
		return games.IDs()
	case "levels":
		return levelNames()
	case "difficulties":
		return difficultyNames()
	case "formats":
		return formatNames()
	case "seats":
		return bots.Seats()
	case "ranks":
		return content.RankIDs()
	case "categories":
		return names(contest.Categories(), func(category contest.Category) string { return category.ID })
	case "shells":
		return shellNames()
	}
	return nil
}
