package beatmap

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"strings"

	"github.com/contesthall/contesthall/nbs"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

// The picture's layout, in pixels. Time runs left to right, in rows like a score.
const (
	rowMS        = 15_000
	mostRows     = 120
	margin       = 56
	rowWidth     = 1200
	headerHeight = 40
	clockHeight  = 18
	melodyHeight = 44
	laneHeight   = 16
	rowGap       = 14
)

// Indexes into the palette. Lanes take those from colorLane up.
const (
	colorPage = iota
	colorStripe
	colorGrid
	colorText
	colorMelody
	colorLane
)

func palette() color.Palette {
	var p color.Palette
	colors := []uint32{
		0x14161f, 0x222635, 0x3b4158, 0xe8eaf2, 0x7d86a8, 0xff6b6b, 0xffd166, 0x5fe0a0, 0x58b7ff, 0xc792ff,
	}
	for _, rgb := range colors {
		p = append(p, color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff})
	}
	return p
}

// DrawPNG draws the first 30 minutes of a chart, 15 seconds to a row, under the
// melody of the performance that it belongs to.
func DrawPNG(w io.Writer, c Chart, p *nbs.Performance) error {
	if err := checkLanes(c.Lanes); err != nil {
		return err
	}
	onsets := findOnsets(p)
	endMS := 1
	if len(onsets) > 0 {
		endMS = max(endMS, onsets[len(onsets)-1].ms)
	}
	for _, n := range c.Notes {
		endMS = max(endMS, n.MS+n.HoldMS)
	}
	s := canvas{lanes: c.Lanes, rows: min(endMS/rowMS+1, mostRows)}
	s.Paletted = image.NewPaletted(image.Rect(0, 0, rowWidth+margin+margin/2, s.top(s.rows)), palette())
	heading := fmt.Sprintf("%d notes, %.2f a second, rating %d, %g BPM. "+
		"Grey: the top note of the song, brighter where it is charted.",
		len(c.Notes), 1000*float64(len(c.Notes))/float64(max(endMS, 1000)), c.Rating(), p.BPM)
	if endMS >= mostRows*rowMS {
		heading += " Only the first 30 minutes are drawn."
	}
	s.text(margin, 22, heading, colorText)
	for row := range s.rows {
		s.drawStaff(row)
	}
	s.drawMelody(onsets, c)
	for _, n := range c.Notes {
		s.drawNote(n)
	}
	return png.Encode(w, s.Paletted)
}

type canvas struct {
	*image.Paletted
	lanes, rows int
}

func (s canvas) top(row int) int {
	return headerHeight + row*(clockHeight+melodyHeight+s.lanes*laneHeight+rowGap)
}

// place gives the point at the top of the melody strip for a time.
func (s canvas) place(ms int) (x, y int) {
	return margin + ms%rowMS*rowWidth/rowMS, s.top(ms/rowMS) + clockHeight
}

// drawStaff puts the rightmost lane on top, so that notes rise with the melody.
func (s canvas) drawStaff(row int) {
	keys := strings.Fields([...]string{"space", "A D", "A S D", "A S W D", "A S space W D"}[s.lanes-1])
	_, top := s.place(row * rowMS)
	for lane, key := range keys {
		y := top + melodyHeight + (s.lanes-1-lane)*laneHeight
		s.fill(margin-4, y+1, rowWidth+8, laneHeight-2, colorStripe)
		s.text(margin-12-basicfont.Face7x13.Advance*len(key), y+12, key, colorLane+lane)
	}
	for ms := row * rowMS; ms < (row+1)*rowMS; ms += 1000 {
		x, _ := s.place(ms)
		s.fill(x, top, 1, melodyHeight+s.lanes*laneHeight, colorGrid)
		s.text(x-3, top-5, fmt.Sprintf("%d:%02d", ms/60_000, ms/1000%60), colorMelody)
	}
}

// drawNote gives a hold a tail, which may go on in the next row.
func (s canvas) drawNote(n Note) {
	down, shade := melodyHeight+(s.lanes-1-n.Lane)*laneHeight, colorLane+min(max(n.Lane, 0), MaxLanes-1)
	x, y := s.place(n.MS)
	s.fill(x-3, y+down+2, 7, laneHeight-4, shade)
	for ms, end := n.MS, min(n.MS+n.HoldMS, s.rows*rowMS); ms < end; ms = (ms/rowMS + 1) * rowMS {
		x, y := s.place(ms)
		s.fill(x, y+down+6, min(end-ms, rowMS-ms%rowMS)*rowWidth/rowMS, laneHeight-12, shade)
	}
}

func (s canvas) drawMelody(onsets []onset, c Chart) {
	charted := map[int]bool{}
	for _, n := range c.Notes {
		charted[n.MS] = true
	}
	// Each row has its own scale.
	var low, high [mostRows]float64
	var seen [mostRows]bool
	for _, o := range onsets {
		if row := o.ms / rowMS; o.pitched && row < s.rows {
			if !seen[row] {
				low[row], high[row], seen[row] = o.height, o.height+1, true
			}
			low[row], high[row] = min(low[row], o.height), max(high[row], o.height)
		}
	}
	for _, o := range onsets {
		if row := o.ms / rowMS; o.pitched && row < s.rows {
			x, y := s.place(o.ms)
			shade := colorMelody
			if charted[o.ms] {
				shade = colorText
			}
			s.fill(x-2, y+int((high[row]-o.height)/(high[row]-low[row])*(melodyHeight-6)), 5, 3, shade)
		}
	}
}

func (s canvas) fill(x, y, width, height, shade int) {
	r := image.Rect(x, y, x+width, y+height).Intersect(s.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			s.SetColorIndex(x, y, uint8(shade))
		}
	}
}

func (s canvas) text(x, baseline int, text string, shade int) {
	d := font.Drawer{
		Dst: s.Paletted, Src: image.NewUniform(s.Palette[shade]), Face: basicfont.Face7x13, Dot: fixed.P(x, baseline),
	}
	d.DrawString(text)
}
