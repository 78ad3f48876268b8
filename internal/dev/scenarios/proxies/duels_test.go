package proxies

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

func TestBedrockPlaysDuelsAndCupsInArenas(t *testing.T) {
	const cups = "cups: {mixed: {pool: [rhythm, whack], games: 2}, flat.pool: [rhythm]}"
	behindVelocity(t, cups, func(r *servertest.Rig) {
		bo, ada := onBedrock(r, "Bo"), onJava(r, "Ada")
		r.Want(ada.Do("/duel Bo rhythm"), "Bedrock")
		r.Want(bo.Do("/cup flat"), "Bedrock cannot show")
		ada.Do("/duel Bo whack")
		r.Want(bo.Hears("challenges you"), "/duel accept Ada")
		bo.Command("duel accept")
		bo.Hears("Game: Ore Rush")
		wantNoBoard(r, bo, 10*time.Second)
		ada.Do("/leave")
		bo.Hears("so you win")

		bo.Do("/cup mixed")
		ada.Do("/cup mixed")
		for _, game := range []string{"Game 1 of 2", "Game 2 of 2"} {
			bo.Hears(game)
			r.Want(bo.Hears("Game: "), "Ore Rush")
			wantNoBoard(r, bo, 10*time.Second)
		}
	})
}

func TestOfflineAccountsAtOnePublicAddressAreNotRated(t *testing.T) {
	behindVelocity(t, "", func(r *servertest.Rig) {
		offline := func() uuid.UUID { return uuid.NewMD5(uuid.New(), nil) }
		for i, c := range []struct {
			id          func() uuid.UUID
			from        [2]string
			wantsToHear string
		}{
			{offline, [2]string{"203.0.113.5", "203.0.113.5"}, "not rated"},
			{offline, [2]string{"203.0.113.5", "203.0.113.6"}, "1016"},
			{offline, [2]string{"172.17.0.1", "172.17.0.1"}, "1016"},
			{uuid.New, [2]string{"203.0.113.5", "203.0.113.5"}, "1016"},
		} {
			var both [2]*servertest.Player
			for j, address := range c.from {
				var err error
				both[j], err = r.TryJoin(testclient.Options{
					Protocol: 767, Name: fmt.Sprint("P", i, "_", j), UUID: c.id(), Quiet: true,
					Velocity: &testclient.Forwarding{Secret: secret, Address: address},
				}, testclient.Link{})
				r.Must(err)
			}
			both[0].Do("/duel " + both[1].Name + " timing")
			both[1].Do("/duel accept")
			both[1].Do("/leave")
			r.Want(both[0].Hears(" rat"), c.wantsToHear)
		}
	})
}
