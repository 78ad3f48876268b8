package session

import (
	"sync"

	"github.com/contesthall/contesthall/minigames"
)

// Sheets is memory to draw scenes on. A scene is large and is needed only during a tick, so
// stations that take turns with a few sheets are smaller, and faster too. Goroutines may share it.
type Sheets struct{ pool sync.Pool }

// Lend goes before a station's Tick.
func (sheets *Sheets) Lend(s *Station) {
	if s.sheet, _ = sheets.pool.Get().(*[]minigames.Shape); s.sheet == nil {
		s.sheet = new([]minigames.Shape)
	}
	s.scene.Shapes = (*s.sheet)[:0]
}

// Reclaim leaves the station's Scene without shapes until its next Tick.
func (sheets *Sheets) Reclaim(s *Station) {
	if s.sheet != nil {
		*s.sheet = s.scene.Shapes
		sheets.pool.Put(s.sheet)
		s.sheet, s.scene.Shapes = nil, nil
	}
}
