package world

// BlockHeight is how high a block's middle is to stand on: 0 for what one walks through, and 1.5 for a fence.
// It reads a whole table, so keep the answer.
func BlockHeight(block string) float64 { return groundOf(&World{palette: []string{block}}).heights[0] }
