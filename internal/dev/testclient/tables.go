package testclient

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"
)

const (
	v767 = 767
	v768 = 768
	v769 = 769
	v770 = 770
	v771 = 771
	v772 = 772
	v773 = 773
	v774 = 774
	v775 = 775
	v776 = 776
	v777 = 777
)

// Protocols lists the protocol numbers that the client speaks, oldest first.
func Protocols() []int {
	return []int{v767, v768, v769, v770, v771, v772, v773, v774, v775, v776, v777}
}

//go:embed tables/common.txt
var tableCommon string

//go:embed tables/767.txt
var table767 string

//go:embed tables/768.txt
var table768 string

//go:embed tables/769.txt
var table769 string

//go:embed tables/770.txt
var table770 string

//go:embed tables/771.txt
var table771 string

//go:embed tables/772.txt
var table772 string

//go:embed tables/773.txt
var table773 string

//go:embed tables/774.txt
var table774 string

//go:embed tables/775.txt
var table775 string

//go:embed tables/776.txt
var table776 string

//go:embed tables/777.txt
var table777 string

// tables holds one version's names and ids. Each line of a file is a key and its words,
// and is split only when first asked for, since tests make hundreds of clients.
type tables struct {
	lines     map[string]string
	split     map[string][]string
	blockEnds []int // for each block, the state id after its last
	states    map[int]*blockState
}

func loadTables(version int) (*tables, error) {
	own, ok := map[int]string{
		v767: table767, v768: table768, v769: table769, v770: table770, v771: table771, v772: table772,
		v773: table773, v774: table774, v775: table775, v776: table776, v777: table777,
	}[version]
	if !ok {
		return nil, fmt.Errorf("testclient: protocol %d is not one of %v", version, Protocols())
	}
	t := &tables{lines: make(map[string]string, 256), split: map[string][]string{}, states: map[int]*blockState{}}
	for _, file := range []string{tableCommon, own} {
		for line := range strings.Lines(file) {
			key, words, _ := strings.Cut(strings.TrimSpace(line), " ")
			t.lines[key] = words
		}
	}
	return t, nil
}

func (t *tables) list(key string) []string {
	words, ok := t.split[key]
	if !ok {
		words = strings.Fields(t.lines[key])
		t.split[key] = words
	}
	return words
}

// number returns the i-th word of a line as a number.
func (t *tables) number(key string, i int) float64 {
	n, _ := strconv.ParseFloat(t.list(key)[i], 64) // generated, so well formed
	return n
}

func (t *tables) blockStates() int {
	if t.blockEnds == nil {
		total := 0
		for word := range strings.FieldsSeq(t.lines["block-state-counts"]) {
			n, _ := strconv.Atoi(word) // generated, so well formed
			total += n
			t.blockEnds = append(t.blockEnds, total)
		}
	}
	return t.blockEnds[len(t.blockEnds)-1]
}
