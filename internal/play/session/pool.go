package session

import (
	"sync"

	"github.com/contesthall/contesthall/minigames"
)

// ShapePool lends sessions the memory for a scene's shapes while they draw. One buffer for each session would add
// tens of kilobytes to every player. Goroutines may share it, and the zero value is ready to use.
type ShapePool struct{ pool sync.Pool }

// lend gives a scene a buffer, which must go back through reclaim.
func (p *ShapePool) lend(scene *minigames.Scene) *[]minigames.Shape {
	buffer, _ := p.pool.Get().(*[]minigames.Shape)
	if buffer == nil {
		buffer = new([]minigames.Shape)
	}
	scene.Shapes = (*buffer)[:0]
	return buffer
}

func (p *ShapePool) reclaim(scene *minigames.Scene, buffer *[]minigames.Shape) {
	*buffer, scene.Shapes = scene.Shapes, nil
	p.pool.Put(buffer)
}
