package cli

import (
	"errors"
	"fmt"

	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/content/music"
	"github.com/contesthall/contesthall/internal/mc/protocol"
	"github.com/contesthall/contesthall/internal/venue"
	"github.com/contesthall/contesthall/minigames"
)

type configFlag struct {
	Config string `short:"c" placeholder:"FILE" longhelp:"config"`
}

// load reads the config and all that it names, as the server would, and prints the warnings.
func (f configFlag) load(s *streams, games minigames.List) (*content.Snapshot, *music.Library, error) {
	path, optional := content.Locate(f.Config)
	loader, err := content.NewLoader(path, optional, games, protocol.NewVersions())
	if err != nil {
		return nil, nil, err
	}
	loader.Permissions = venue.PermissionNames()
	loaded, warnings, err := loader.Load()
	for _, warning := range warnings {
		s.warn(warning.String())
	}
	return loaded, loader.Library(), listFaults(err)
}

// listFaults puts several faults under a heading, so that each starts a line with its file.
// Other errors stay as they are.
func listFaults(err error) error {
	if faults, ok := errors.AsType[config.Faults](err); ok && len(faults) > 1 {
		return fmt.Errorf("the config has %d faults:\n%w", len(faults), faults)
	}
	return err
}
