package screens

import (
	"github.com/contesthall/contesthall/minigames"
	"github.com/contesthall/contesthall/minigames/kit"
)

// Launch fills scene with the explainer, or the countdown, at a negative time before GO.
// It has no cues; see [LaunchCues].
func Launch(run *minigames.Run, now minigames.Millis, scene *minigames.Scene) {
	drawHeader(run.Definition(), scene)
	scene.Rect("~panel", 0, kit.Box(24, 290, 752, 190), strip)
	drawControls(run.Controls(), scene)
	scene.Text("~controls", 0, kit.Box(40, 400, 720, 68), white, minigames.Say("controls")).Wrapped(2)
	if now >= -CountdownTime {
		scene.Text("~count", 0, kit.Box(300, 110, 200, 170), gold, minigames.Number(int((999-now)/1000)))
		scene.Text("~scoring", 0, kit.Box(24, 510, 752, 44), green, minigames.Say("ready"))
		return
	}
	scene.Text("~goal", 0, kit.Box(24, 125, 752, 144), white, minigames.Say("goal")).Wrapped(3)
	scene.Text("~scoring", 0, kit.Box(24, 498, 752, 64), green, minigames.Say("scoring")).Wrapped(2)
	full, empty := kit.Box(0, 588, minigames.Width, 12), kit.Box(0, 588, 0, 12)
	spent := max(0, 1-float64(-CountdownTime-now)/float64(ExplainerTime))
	scene.Rect("~wait", 0, full.Toward(empty, spent), sky).Glide(empty, -CountdownTime)
}

// LaunchCues are the beeps of 3, 2, 1 and GO, in time order.
func LaunchCues() []minigames.Cue {
	beep := minigames.Sound{Name: "block.note_block.pling", Pitch: 1}
	return []minigames.Cue{
		{At: -3000, Sound: beep}, {At: -2000, Sound: beep}, {At: -1000, Sound: beep},
		{At: 0, Sound: minigames.Sound{Name: beep.Name, Pitch: 2}},
	}
}

type key struct {
	label minigames.Label
	width float64
}

func appendKeys(keys []key, controls minigames.Controls) []key {
	space, click := key{minigames.Say("space"), 170}, key{minigames.Say("click"), 140}
	for _, button := range controls.Lanes {
		if button == minigames.ButtonSpace {
			keys = append(keys, space)
		} else {
			keys = append(keys, key{kit.KeyName(button), 72})
		}
	}
	switch {
	case controls.Hold:
		keys = append(keys, key{minigames.Say("hold-space"), 340})
	case controls.Press:
		keys = append(keys, space, click)
	}
	if controls.Point {
		keys = append(keys, key{minigames.Say("aim-click"), 260})
	}
	if controls.Typed {
		keys = append(keys, key{minigames.Say("type"), 220})
	}
	return keys
}

func drawControls(controls minigames.Controls, scene *minigames.Scene) {
	const gap, usualKeys = 16, 8
	keys := appendKeys(make([]key, 0, usualKeys), controls)
	width := float64(-gap)
	for _, key := range keys {
		width += key.width + gap
	}
	x := (minigames.Width - width) / 2
	for i, key := range keys {
		scene.Rect("~key-edge", i, kit.Box(x, 376, key.width, 8), grey).On(2)
		scene.Rect("~key", i, kit.Box(x, 308, key.width, 68), keycap).On(2)
		scene.Text("~key-name", i, kit.Box(x+10, 322, key.width-20, 42), black, key.label)
		x += key.width + gap
	}
}
