package hall

import (
	"io"
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/scenarios/gamelist"
	"github.com/contesthall/contesthall/minigames/all"
)

func TestEveryCommandRefusesAGameThatCannotBeServed(t *testing.T) {
	t.Chdir(t.TempDir())
	games := append(all.Games(), gamelist.Copy("spot", "Pool"))
	for _, line := range []string{"games", "init", "check", "--listen 127.0.0.1:0"} {
		var stderr strings.Builder
		status := run(games, strings.Fields(line), strings.NewReader(""), io.Discard, &stderr)
		if status != 1 || !strings.Contains(stderr.String(), `rename the game or setting "pool"`) {
			t.Errorf("%s ended with %d: %s", line, status, &stderr)
		}
	}
}
