package beatmap

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/input/textfile"
)

// MaxFileBytes is the size of the largest chart file that is read.
const MaxFileBytes = 1 << 20

const (
	// fileVersion 2 added hold and start.
	fileVersion = 2
	latestMS    = 24 * 60 * 60 * 1000
	checksumKey = "checksum: "
)

// Encode gives the chart as a YAML file that explains itself. The notes come last, so that more can be added at its
// end. A chart with no holds and no start is written as version 1.
func (c Chart) Encode() []byte {
	version, help := 1, ""
	if c.StartMS > 0 || slices.ContainsFunc(c.Notes, func(n Note) bool { return n.HoldMS > 0 }) {
		version = fileVersion
		help = fmt.Sprintf("# hold is how long the key stays down: %d ms or more, ending %d ms before the next note.\n"+
			"# start is the ms at which the short cut begins.\n", shortestHoldMS, releaseMS)
	}
	head := fmt.Appendf(nil, `# A rhythm chart. Edit it freely: it is played instead of a generated one.
# ms counts from tick 0 of the song, at the song's own tempo. Lane 0 is the leftmost.
# Keep notes %d ms apart, and %d ms in one lane or on opposite keys (A/D, W/S).
%sversion: %d
# This only tells an edited chart from a generated one. Leave it as it is.
`, closestMS, sameFingerMS, help, version)
	rest := fmt.Appendf(nil, "lanes: %d\n", c.Lanes)
	if version > 1 {
		rest = fmt.Appendf(rest, "start: %d\n", c.StartMS)
	}
	rest = append(rest, "notes:\n"...)
	for _, n := range c.Notes {
		rest = fmt.Appendf(rest, "  - {ms: %d, lane: %d", n.MS, n.Lane)
		if n.HoldMS > 0 {
			rest = fmt.Appendf(rest, ", hold: %d", n.HoldMS)
		}
		rest = append(rest, "}\n"...)
	}
	return slices.Concat(head, []byte(checksumLine(slices.Concat(head, rest))), rest)
}

func checksumLine(body []byte) string {
	return fmt.Sprintf("%s\"%08x\"\n", checksumKey, crc32.ChecksumIEEE(body))
}

// Edited reports whether a chart file differs from what [Chart.Encode] wrote,
// if only by a comment. A change of encoding or line ends is no edit.
func Edited(file []byte) bool {
	text := plainText(file)
	head, after, _ := bytes.Cut(text, []byte(checksumKey))
	_, rest, _ := bytes.Cut(after, []byte("\n"))
	return string(text[len(head):len(text)-len(rest)]) != checksumLine(slices.Concat(head, rest))
}

// plainText is a file's text with LF for CRLF, and spaces for no-break spaces. The checksum is taken over it,
// so to clean away anything more would make some edited charts count as generated ones.
func plainText(file []byte) []byte {
	return []byte(strings.NewReplacer("\r\n", "\n", "\u00a0", " ").Replace(textfile.Decode(file)))
}

// Decode reads a chart file. Notes may be in any order. Errors start with the
// given name and the line.
func Decode(name string, file []byte) (Chart, error) {
	if len(file) > MaxFileBytes {
		return Chart{}, fmt.Errorf("%s: the chart is too large: the limit is %d MiB", name, MaxFileBytes>>20)
	}
	fence := regexp.MustCompile("(?m)^```.*") // copied along with a sample
	text := fence.ReplaceAll(plainText(file), nil)
	documents := yaml.NewDecoder(bytes.NewReader(text))
	var first, second yaml.Node
	err := documents.Decode(&first)
	if err == nil {
		err = documents.Decode(&second)
	}
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return Chart{}, syntaxError(name, text, err)
	case len(first.Content) == 0:
		return Chart{}, fmt.Errorf("%s:1: the chart is empty; delete the file to get a generated chart", name)
	case len(second.Content) > 0 && second.Content[0].Tag != "!!null":
		return Chart{}, fmt.Errorf("%s:%d: a second YAML document starts here; remove the ---", name, second.Line)
	}
	d := decoder{name: name}
	if chart := d.chart(first.Content[0]); d.err == nil {
		return chart, nil
	}
	return Chart{}, d.err
}

// syntaxError names the line at which the file stops parsing, since the parser names the one that opened the list.
func syntaxError(name string, text []byte, err error) error {
	problem := strings.TrimPrefix(err.Error(), "yaml: ")
	if rest, ok := strings.CutPrefix(problem, "line "); ok {
		_, problem, _ = strings.Cut(rest, ": ")
	}
	lines := slices.Collect(bytes.Lines(text))
	goodLines := sort.Search(len(lines)-1, func(i int) bool {
		return yaml.Unmarshal(bytes.Join(lines[:i+1], nil), new(yaml.Node)) != nil
	})
	if line := lines[goodLines]; bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("\t")) {
		problem = "this line is indented with a tab"
	}
	const hint = "indent with spaces, and write each note as - {ms: 500, lane: 0}"
	return fmt.Errorf("%s:%d: the YAML breaks here (%s); %s", name, goodLines+1, problem, hint)
}

// decoder walks a chart file and remembers its first fault.
type decoder struct {
	name string
	err  error
}

func (d *decoder) fail(at *yaml.Node, format string, args ...any) {
	if d.err == nil {
		d.err = fmt.Errorf("%s:%d: %s", d.name, at.Line, fmt.Sprintf(format, args...))
	}
}

func (d *decoder) chart(root *yaml.Node) Chart {
	// The version comes first: a later one may have keys that this one lacks.
	for i := 0; i+1 < len(root.Content); i += 2 {
		if key, value := root.Content[i], root.Content[i+1]; suggest.Fold(key.Value) == "version" {
			if v := d.number(value, "version", 1, math.MaxInt32); v > fileVersion {
				d.fail(value, "the chart is version %d, and this program reads up to version %d; update the program",
					v, fileVersion)
			}
		}
	}
	fields := d.fields(root, []string{"lanes", "notes"}, "start", "version", "checksum")
	if d.err != nil {
		return Chart{}
	}
	chart := Chart{Lanes: d.number(fields["lanes"], "lanes", 1, MaxLanes)}
	chart.StartMS = d.optionalMS(fields, "start")
	list := fields["notes"]
	if list.Kind != yaml.SequenceNode || len(list.Content) == 0 {
		d.fail(list, "notes must be a list with lines such as - {ms: 500, lane: 0}")
	}
	for _, item := range list.Content {
		note := d.fields(item, []string{"ms", "lane"}, "hold")
		if d.err != nil {
			break
		}
		chart.Notes = append(chart.Notes, Note{
			MS:     d.number(note["ms"], "ms", 0, latestMS),
			Lane:   d.number(note["lane"], "lane", 0, chart.Lanes-1),
			HoldMS: d.optionalMS(note, "hold"),
		})
	}
	slices.SortStableFunc(chart.Notes, func(a, b Note) int { return cmp.Compare(a.MS, b.MS) })
	return chart
}

// fields gives a mapping's values by folded key.
func (d *decoder) fields(node *yaml.Node, required []string, optional ...string) map[string]*yaml.Node {
	if node.Kind != yaml.MappingNode {
		d.fail(node, "expected the keys %s", strings.Join(required, " and "))
		return nil
	}
	fields := map[string]*yaml.Node{}
	for i := 0; i < len(node.Content); i += 2 {
		key := node.Content[i]
		name := suggest.Fold(key.Value)
		if !slices.Contains(required, name) && !slices.Contains(optional, name) {
			allowed := strings.Join(slices.Concat(required, optional), ", ")
			d.fail(key, "unknown key %.40q: use %s, each followed by a colon and a space", key.Value, allowed)
		}
		if fields[name] != nil {
			d.fail(key, "%s is given twice", name)
		}
		fields[name] = node.Content[i+1]
	}
	for _, name := range required {
		if fields[name] == nil {
			d.fail(node, "%s is missing", name)
		}
	}
	return fields
}

func (d *decoder) optionalMS(fields map[string]*yaml.Node, key string) int {
	if fields[key] == nil || fields[key].Tag == "!!null" {
		return 0
	}
	return d.number(fields[key], key, 0, latestMS)
}

// number reads the digits itself, since YAML takes 010 for 8 and 1.9 for 1.
func (d *decoder) number(node *yaml.Node, key string, least, most int) int {
	value := node.Value
	if node.Kind == yaml.AliasNode {
		value = node.Alias.Value
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
	if err != nil || n != math.Trunc(n) || n < float64(least) || n > float64(most) {
		d.fail(node, "%s is %.40q: use a whole number from %d to %d", key, value, least, most)
		return least
	}
	return int(n)
}
