// Package hall runs a contesthall server from a Go program.
//
// [Main] is the whole command line, with games of your choosing. [Start] runs a server inside a larger program, and
// [Server.Subscribe] tells that program of each result.
package hall

import (
	"fmt"
	"io"
	"os"

	"github.com/contesthall/contesthall/internal/app/cli"
	"github.com/contesthall/contesthall/minigames"
)

// Main runs contesthall's whole command line with these games, and exits the process. To add a game of your own:
//
//	func main() { hall.Main(append(all.Games(), orchard())) }
func Main(games minigames.List) { os.Exit(run(games, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

func run(games minigames.List, args []string, stdin io.Reader, stdout, stderr io.Writer) (status int) {
	if err := checkGames(games); err != nil {
		fmt.Fprintln(stderr, "contesthall:", err)
		return 1
	}
	return cli.Run(games, args, stdin, stdout, stderr)
}
