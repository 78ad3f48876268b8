// Command contesthall is a Minecraft Java server for staged contests and minigames.
package main

import (
	"os"

	"github.com/contesthall/contesthall/internal/app/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
