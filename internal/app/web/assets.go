package web

import (
	"bytes"
	"embed"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"net/http"
	"path"
	"sync"

	"github.com/contesthall/contesthall/internal/app/web/pixelfont"
	"github.com/contesthall/contesthall/internal/play/picture"
	"github.com/contesthall/contesthall/minigames"
)

//go:embed assets templates
var files embed.FS

type asset struct {
	contentType string
	content     []byte
	// version changes with the content, so that browsers may keep it.
	version string
}

func newAsset(contentType string, content []byte) asset {
	return asset{contentType, content, fmt.Sprintf("%08x", crc32.ChecksumIEEE(content))}
}

func (a asset) send(w http.ResponseWriter) {
	w.Header().Set("Cache-Control", "public, max-age=86400")
	send(w, http.StatusOK, a.contentType, a.content)
}

func loadAssets() (map[string]asset, error) {
	assets := map[string]asset{"pixel.ttf": newAsset("font/ttf", pixelfont.TrueType(picture.Glyphs()))}
	types := map[string]string{
		"style.css": "text/css", "pages.css": "text/css", "site.js": "text/javascript", "robots.txt": "text/plain",
	}
	for name, contentType := range types {
		content, err := files.ReadFile("assets/" + name)
		if err != nil {
			return nil, err
		}
		assets[name] = newAsset(contentType+"; charset=utf-8", content)
	}
	return assets, nil
}

func (s *Site) asset(w http.ResponseWriter, r *http.Request) {
	if found, ok := s.assets[path.Base(r.URL.Path)]; ok {
		found.send(w)
	} else {
		http.NotFound(w, r)
	}
}

// icons are the games' sprites as PNGs, each drawn once.
type icons struct {
	mu      sync.Mutex
	painter *picture.Painter
	drawn   map[string]asset
}

func (s *Site) icon(w http.ResponseWriter, r *http.Request) {
	if drawn, err := s.drawIcon(r.PathValue("item")); err != nil {
		s.refusePlainly(w, r, err)
	} else {
		drawn.send(w)
	}
}

func (s *Site) drawIcon(item string) (drawn asset, err error) {
	const side = 48
	i := &s.icons
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.drawn == nil {
		if i.painter, err = picture.NewPainter(s.names.language()); err != nil {
			return drawn, err
		}
		i.drawn = map[string]asset{}
	}
	if !i.painter.HasSprite(item) {
		item = "stone"
	}
	if drawn, ok := i.drawn[item]; ok {
		return drawn, nil
	}
	box := minigames.Box{W: minigames.Height, H: minigames.Height}
	square := minigames.Shape{Kind: minigames.IconShape, Item: item, Box: box}
	board := i.painter.Paint(&minigames.Scene{Shapes: []minigames.Shape{square}}, side*minigames.Width/minigames.Height)
	var out bytes.Buffer
	if err := png.Encode(&out, board.SubImage(image.Rect(0, 0, side, side))); err != nil {
		return drawn, err
	}
	i.drawn[item] = newAsset("image/png", out.Bytes())
	return i.drawn[item], nil
}
