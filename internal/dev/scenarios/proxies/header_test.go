package proxies

import (
	"strings"
	"testing"

	"github.com/contesthall/contesthall/internal/dev/servertest"
	"github.com/contesthall/contesthall/internal/dev/testclient"
)

func TestAProxyOnLoopbackDoesNotMakeTheServerOffline(t *testing.T) {
	t.Parallel()
	servertest.Run(t, 0, "server: {proxy-protocol: [127.0.0.1]}", func(r *servertest.Rig) {
		r.Start()
		_, err := r.TryJoin(testclient.Options{Name: "Ada"}, testclient.Link{})
		if err == nil || !strings.Contains(err.Error(), "server.proxy-protocol") {
			t.Errorf("joining with no header gives %v", err)
		}
		r.Want(r.Log(), "auth=online", "no PROXY header came")
	})
}
