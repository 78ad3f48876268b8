package show

import (
	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/engine/entity"
	"github.com/contesthall/contesthall/internal/venue/outfit"
)

// Dress shows what a person who has entered wears, and plays their entrance. Only the first call has an effect.
func (s *Stage) Dress(id string, worn outfit.Outfit) {
	p := s.find(id)
	if p == nil || p.outfit != nil {
		return
	}
	p.outfit, p.effect = worn, worn.Start(outfit.Entrance)
	worn.Dress(s.props, p.partner)
	if _, titled := worn[outfit.Title]; titled {
		p.label = s.props.Add(entity.Sign(p.standing.Moved(0, 0, labelHeight), 0.8, worn.Badge))
	}
}

// introduce plays an entrance again at a partner's first turn, for those who came later.
func (p *performer) introduce() {
	if !p.introduced {
		p.introduced, p.effect = true, p.outfit.Start(outfit.Entrance)
	}
}

// celebrate plays the victories of the first in the standings, and of any who tied with them.
func (s *Stage) celebrate(standings []contest.Standing) {
	for i, standing := range standings {
		if p := s.find(standing.ID); p != nil && (i == 0 || standing.Place == 1) {
			p.effect = p.outfit.Start(outfit.Victory)
		}
	}
}
