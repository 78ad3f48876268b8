package hall_test

import (
	"context"
	"fmt"
	"os"
	"os/signal"

	"github.com/contesthall/contesthall/hall"
)

// A server that prints the winner of each contest, until Ctrl-C or /stop.
func ExampleStart() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	server, err := hall.Start(ctx, hall.Options{Config: "halls.yml", Data: "data"})
	if err != nil {
		fmt.Println(err)
		return
	}
	server.Subscribe(func(event hall.Event) {
		if contest, ok := event.(hall.ContestDecided); ok {
			fmt.Println(contest.Standings[0].Player.Name, "won in", contest.Hall)
		}
	})
	<-server.Done()
	if err := server.Close(); err != nil {
		fmt.Println(err)
	}
}
