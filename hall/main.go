// Package hall runs a contesthall server from a Go program.
package hall

import (
	"os"

	"github.com/contesthall/contesthall/internal/app/cli"
	"github.com/contesthall/contesthall/minigames"
)

// Main runs contesthall's whole command line with these games, and exits the process. To add a game of your own:
//
//	func main() { hall.Main(append(all.Games(), orchard())) }
func Main(games minigames.List) {
	os.Exit(cli.Run(games, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
