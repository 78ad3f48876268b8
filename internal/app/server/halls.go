package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/contesthall/contesthall/internal/input/wholefile"
	"github.com/contesthall/contesthall/internal/venue/directory"
)

// The halls that commands have opened or closed are kept in the data folder, not in the database: they are each
// server's own, and a closed hall must stay closed when the server starts during an outage.
const (
	overridesName    = "open-halls.json"
	overridesVersion = 1
)

type overridesFile struct {
	Version int                 `json:"version"`
	Open    directory.Overrides `json:"open"`
}

func (s *Server) overridesPath() string { return filepath.Join(s.options.Data, overridesName) }

func (s *Server) loadOverrides() error {
	data, err := os.ReadFile(s.overridesPath())
	if s.options.Demo || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var file overridesFile
	if err == nil && (json.Unmarshal(data, &file) != nil || file.Version != overridesVersion) {
		err = errors.New("it is damaged, or from a newer release")
	}
	if err != nil {
		return fmt.Errorf("cannot read %s (%w); delete it to open and close the halls as the config says",
			s.overridesPath(), err)
	}
	s.savedOverrides = file.Open
	return nil
}

// saveOverrides writes those in force, if they have changed.
func (s *Server) saveOverrides() error {
	s.savingOverrides.Lock()
	defer s.savingOverrides.Unlock()
	overrides := s.venue.Overrides()
	if s.options.Demo || maps.Equal(overrides, s.savedOverrides) {
		return nil
	}
	data, err := json.Marshal(overridesFile{overridesVersion, overrides})
	if err == nil {
		err = wholefile.Write(s.overridesPath(), data)
	}
	if err != nil {
		s.log.Warn("which halls are open was not saved", "error", err)
		return err
	}
	s.savedOverrides = overrides
	return nil
}

// restoreOverrides writes their file again if it has been deleted.
func (s *Server) restoreOverrides() {
	s.savingOverrides.Lock()
	deleted := len(s.savedOverrides) > 0 && !exists(s.overridesPath())
	if deleted {
		s.savedOverrides = nil
	}
	s.savingOverrides.Unlock()
	if deleted {
		_ = s.saveOverrides() // A failure is logged.
	}
}
