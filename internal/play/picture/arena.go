package picture

import (
	"image"
	"math"

	"github.com/contesthall/contesthall/internal/mc/text"
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

const (
	eyeHeight = 1.62
	// nearest is the least depth that is drawn.
	nearest = 0.3
)

// view is an image with a camera, which keeps what is nearest at each pixel.
type view struct {
	*image.RGBA
	camera
	depths []float32
}

func (v *view) put(x, y int, depth float64, color minigames.Color) {
	if known := &v.depths[y*v.Rect.Dx()+x]; *known == 0 || float32(depth) < *known {
		*known = float32(depth)
		v.SetRGBA(x, y, rgba(color))
	}
}

// PaintArena draws a scene of a game's arena, with a figure as the player, from where its demonstration is watched.
// The image has a board's shape. Particles and maps are left out.
func (p *Painter) PaintArena(game *minigames.Definition, scene *minigames.ArenaScene, width int) (*image.RGBA, error) {
	scenery, err := game.BuildArena()
	if err != nil {
		return nil, err
	}
	arena, height, known := game.Arena, width*minigames.Height/minigames.Width, looks{}
	feet := arena.DemoView
	if feet == (minigames.Vec{}) {
		feet = arena.Start.Plus(2, 1, 2)
	}
	eye := vecOf(feet.Plus(0, eyeHeight, 0))
	v := &view{
		image.NewRGBA(image.Rect(0, 0, width, height)),
		newCamera(eye, vecOf(arena.Focus.Toward(arena.Start.Plus(0, 1, 0), 0.25)), width, height),
		make([]float32, width*height),
	}
	v.scenery(newGrid(arena, scenery, scene.Things, eye, known), known.of("grass_block"))
	player := minigames.Thing{
		Kind: minigames.MobThing, Name: "player", At: scene.Stand, Held: arena.Tool, Key: minigames.Key{Index: -1},
		Yaw: yawOf(vecOf(scene.Look).minus(vecOf(scene.Stand))),
	}
	p.thing(v, game.ID, player, known)
	for _, thing := range scene.Things {
		p.thing(v, game.ID, thing, known)
	}
	canvas{v.RGBA, float64(width) / minigames.Width}.meter(scene.Meter)
	return v.RGBA, nil
}

func (p *Painter) thing(v *view, game string, thing minigames.Thing, known looks) {
	at, size := vecOf(thing.At), vecOf(thing.Size)
	item := func(name string, centre vec, side float64) {
		v.flat(centre, side, side, func(c canvas, box minigames.Box) {
			p.icon(c, minigames.Shape{Item: name, Box: box})
		})
	}
	switch thing.Kind {
	case minigames.MobThing:
		for _, part := range limbs(thing.Name, thing.Key.Index) {
			if thing.Stance&minigames.Lying != 0 {
				part.cuboid = cuboid{
					vec{-part.high[1], part.low[2], part.low[0]}, vec{-part.low[1], part.high[2], part.high[0]},
				}
			}
			v.solid(at, thing.Yaw, part)
		}
		if p.HasSprite(thing.Held) {
			item(thing.Held, at.plus(vec{-0.6, 1.05, 0.25}.turned(thing.Yaw)), 0.7)
		}
	case minigames.BlockDisplayThing:
		if block := known.of(thing.Name); block != nil {
			v.solid(at, thing.Yaw, limb{cuboid{size.times(-0.5), size.times(0.5)}, block.color})
		}
	case minigames.BobberThing:
		v.solid(at, 0, limb{eighths(-1, 0, -1, 1, 1.5, 1), kit.White})
		v.solid(at, 0, limb{eighths(-1, 1.5, -1, 1, 3, 1), kit.Red})
	case minigames.ItemThing:
		item(thing.Name, at.plus(vec{0, 0.35, 0}), 0.6)
	case minigames.ItemDisplayThing:
		item(thing.Name, at, size[1])
	case minigames.LabelThing:
		words, line := p.language.ArenaLabel(game, thing.Label), size[1]/4
		v.flat(at.plus(vec{0, line / 2, 0}), line*float64(text.Width(words)+2)/text.LineHeight, line,
			func(c canvas, box minigames.Box) {
				c.fill(box, 0x282830)
				p.text(c, minigames.Shape{Box: box, Color: thing.Color}, words)
			})
	default:
	}
}

// solid draws a cuboid that is relative to a place and a yaw.
func (v *view) solid(at vec, yaw float64, part limb) {
	var area image.Rectangle
	for i := range 8 {
		corner := part.low
		for axis := range corner {
			if i>>axis&1 == 1 {
				corner[axis] = part.high[axis]
			}
		}
		x, y, depth := v.project(at.plus(corner.turned(yaw)))
		if depth < nearest {
			return
		}
		area = area.Union(image.Rect(int(x)-1, int(y)-1, int(x)+1, int(y)+1))
	}
	own := v.camera // The camera, as the cuboid sees it.
	own.eye, own.forward = own.eye.minus(at).turned(-yaw), own.forward.turned(-yaw)
	own.right, own.up = own.right.turned(-yaw), own.up.turned(-yaw)
	area = area.Intersect(v.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if h, ok := part.entered(own.through(x, y)); ok {
				v.put(x, y, h.distance, dim(part.color, faceLight(h.axis)))
			}
		}
	}
}

// flat draws something that faces the camera, and is this many blocks wide and high.
func (v *view) flat(centre vec, width, height float64, paint func(canvas, minigames.Box)) {
	x, y, depth := v.project(centre)
	if depth < nearest {
		return
	}
	box := minigames.Around(x, y, width*v.focal/depth, height*v.focal/depth)
	sheet := canvas{scale: 1}
	sheet.RGBA = image.NewRGBA(sheet.pixels(box).Intersect(v.Rect))
	paint(sheet, box)
	// It is brought forward, since it would cut into a wall that it lies on.
	depth = math.Max(depth-min(width/2, 1), nearest)
	for y := sheet.Rect.Min.Y; y < sheet.Rect.Max.Y; y++ {
		for x := sheet.Rect.Min.X; x < sheet.Rect.Max.X; x++ {
			if c := sheet.RGBAAt(x, y); c.A != 0 {
				v.put(x, y, depth, minigames.Color(c.R)<<16|minigames.Color(c.G)<<8|minigames.Color(c.B))
			}
		}
	}
}

func (c canvas) meter(m minigames.Meter) {
	if m.To == 0 {
		return
	}
	bar := kit.Box(220, 540, 360, 20)
	c.fill(bar.Inset(-4), 0x282830)
	c.fill(kit.Box(bar.X+m.From*bar.W, bar.Y, (m.To-m.From)*bar.W, bar.H), kit.Green)
	c.fill(kit.Box(bar.X+m.Needle*bar.W-4, bar.Y-8, 8, bar.H+16), kit.White)
}
