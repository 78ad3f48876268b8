package moderation_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

// commandsUnder lists each run of literals that begins at a node's children.
func commandsUnder(node *testclient.CommandNode) (lines []string) {
	for _, child := range node.Children {
		if child.Parser == "" {
			lines = append(lines, child.Name)
			for _, rest := range commandsUnder(child) {
				lines = append(lines, child.Name+" "+rest)
			}
		}
	}
	return lines
}

// The rig fails a test in which the server logs an error, or sends what a client would refuse.
func FuzzCommands(f *testing.F) {
	for i, arguments := range []string{"", "Bo 1d12h rude", "rhythm cute easy short", "main 2", "timing swiss -1"} {
		f.Add(uint8(i), arguments)
	}
	f.Fuzz(func(t *testing.T, first uint8, arguments string) {
		const chatBox, every = 200, 16
		if len(arguments) > chatBox || !utf8.ValidString(arguments) {
			return
		}
		onServer(t, "", func(r *servertest.Rig) {
			owner := r.Join("Owner")
			r.Join("Bo")
			commands := slices.DeleteFunc(commandsUnder(owner.CommandTree()), func(line string) bool {
				return line == "stop"
			})
			for i := int(first) % every; i < len(commands); i += every {
				line := strings.TrimSpace(commands[i] + " " + arguments)
				_, _ = owner.Complete("/" + line) // It fails only once they have gone.
				owner.Do(line)
			}
			r.Want(r.Join("Cy").Do("/list"), "Cy")
		})
	})
}
