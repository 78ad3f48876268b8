package outfit

import "github.com/contesthall/contesthall/internal/engine/entity"

const hatSize = 0.55

// Dress gives a creature, which is among the props, its colour and its costume. The colour is a glow and the costume
// an item that follows its head, because only those work on every species.
func (o Outfit) Dress(props *entity.Props, partner *entity.Prop) {
	if colour, ok := o[Colour]; ok {
		props.Glow(partner, colour.Look)
	}
	if costume, ok := o[Costume]; ok {
		ahead, up := TopOfHead(partner.Kind())
		props.Attach(partner, entity.Item(costume.Icon, partner.At(), hatSize), ahead, up+0.4*hatSize)
		props.RaiseName(partner, ahead, up+hatSize) // The hat would cover a name tag.
	}
}

// TopOfHead is in blocks from between a creature's feet. Another species gets a height that clears most.
func TopOfHead(kind string) (ahead, up float64) {
	head, known := map[string][2]float64{
		"wolf": {0.4, 0.9}, "cat": {0.5, 0.55}, "fox": {0.35, 0.65}, "rabbit": {0.1, 0.5}, "panda": {0.95, 1.1},
		"goat": {0.6, 1.3}, "sheep": {0.6, 1.4}, "pig": {0.6, 1}, "chicken": {0.25, 0.95}, "llama": {0.8, 2.1},
	}[kind]
	if !known {
		return 0, 2
	}
	return head[0], head[1]
}
