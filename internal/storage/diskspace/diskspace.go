// Package diskspace says how much room a disk has left.
package diskspace

import "math"

// Unknown is the free space of a disk that does not say. It passes every check.
const Unknown = math.MaxInt64

// Low is the free space, in bytes, below which staff are warned and no backup is added.
const Low = 256 << 20
