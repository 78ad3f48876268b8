package rewards

import (
	"testing"

	"github.com/contesthall/contesthall/internal/storage/store"
)

func TestOnlyAClearRefusalFailsAndAnyOtherErrorIsHeld(t *testing.T) {
	for want, replies := range map[store.DeliveryState][]string{
		store.Sent: {
			"", "Gave 1 [Diamond] to Ada", "§a$50 has been added to Ada account. New balance: $150\n",
			"Gave 1 [Cake] to Error", "Error now has 5 keys", "Gave 1 [Exceptional Cake] to Invalid",
			"[LP] ada now inherits permissions from vip in context global.",
		},
		store.Failed: {
			"No player was found", "§cError:§4 Player not found.\n", "\x1b[0;31;1mError: Player not found.\x1b[m",
			"§x§f§f§0§0§0§0ERROR! No such kit",
			`Unknown command. Type "/help" for help.`,
			"Unknown item 'minecraft:ckae'", "A player is required to run this command here", "No permission.",
			"This command can only be used by players.", "Insufficient permissions", "That player has never joined",
			"Ada is offline",
			"Expected integer...Ada cake many<--[HERE]", "§7[§b§lL§3§lP§7] §cA user for §4Ada§c could not be found.",
			"Crates » Player Ada is not online", "Usage: /eco <give|take> <player> <amount>", "¡JUGADOR no encontrado!",
		},
		store.Held: {
			"Error executing: give Ada cake (null)", "An unexpected error occurred trying to execute that command",
			"§cAn internal error occurred while attempting to perform this command", "Kit vip does not exist",
			"Error: java.lang.NullPointerException: x", "Gave 1 [Cake] to Ada\nError: Player not found.",
			"[Shop] Invalid amount",
		},
	} {
		for _, reply := range replies {
			if got := outcomeOf(reply, []string{"Jugador no encontrado"}); got.state != want {
				t.Errorf("%q is %s, want %s", reply, got.state, want)
			}
		}
	}
}
