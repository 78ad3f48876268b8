// Package kit has optional helpers for writing a [minigames.Game]. Every built-in game uses them.
//
// Work out where things are in one function, and call it from Draw, Input and Attempt alike, so that what the player
// sees, what the rules judge and what bots aim at cannot differ. The package example does that with a [Grid].
//
//   - Layout: [Box], [Middle] and [Grid].
//   - Motion: a [Path] says where a moving thing is at any time, and [Path.Move] has the client animate it.
//   - Timing: [HitWindows] grade a press by how early or late it is, and [Notes] matches presses to a chart.
//   - Keys: [DirectionKeys], [Direction] and [KeyName].
//   - Bots: [Attempt] returns the inputs of [PointAt], [PressAt] and [LaneAt] from [minigames.Game.Attempt].
//   - Looks: the colours, [Mix], [RoundStatus] and [Sound].
//   - Arenas: [Mottled] and [Tree] lay scenery, and a [Flight] is a Path for a thing.
//   - Arithmetic: [Abs], [Shuffled], [Sin] and [Cos].
//
// # The same result everywhere
//
// A stored run must give the same score on every processor and in every later version. The helpers here do: for the
// same arguments they return the same bits, and take the same numbers from a [minigames.Rand].
//
// Your own arithmetic needs care. On arm64 the compiler fuses a*b+c into one operation, which can change the last bit.
// Use integers, or write float64(a*b)+c, wherever the result reaches a score or an event. For the same reason, avoid
// math.Sin, Cos, Tan, Atan2, Exp, Log, Pow and Hypot there. math.Sqrt and the rounding functions are safe.
package kit
