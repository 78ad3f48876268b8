package config

import (
	"bytes"
	"fmt"
	"image/png"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/contesthall/contesthall/internal/input/yamlread"
)

// file declares a path. It is held ready to open, and shown relative to the config's folder.
func (l *loader) file(field *string) value {
	return single(field, "path", typed("string"), func(n *yamlread.Node) (string, bool) {
		path, ok := readPath(n)
		if path != "" && !filepath.IsAbs(path) {
			path = filepath.Join(l.config.Dir, path)
		}
		return path, ok
	}).shownAs(func() any {
		if inside, err := filepath.Rel(l.config.Dir, *field); *field != "" && err == nil && filepath.IsLocal(inside) {
			return filepath.ToSlash(inside)
		}
		return *field
	})
}

// readPath reads a file name with either kind of slash; "none" is the empty name.
func readPath(n *yamlread.Node) (string, bool) {
	path, ok := n.Text()
	if strings.ContainsFunc(strings.TrimRight(path, "\n"), unicode.IsControl) {
		n.Errorf(`a backslash is special inside "double quotes"; write the path with /, on one line`)
		return "", false
	}
	if path = strings.TrimSpace(path); isNone(path) {
		return "", ok
	}
	return strings.ReplaceAll(path, `\`, "/"), ok
}

// song declares a built-in tune or a file in music/. If it is optional, "none" is silence.
func (l *loader) song(field *string, optional bool) value {
	allowed := "song"
	if optional {
		allowed += " or none"
	}
	return single(field, allowed, typed("string"), func(n *yamlread.Node) (string, bool) {
		name, ok := readPath(n)
		switch {
		case !ok:
		case name == "" && !optional:
			n.Errorf("this needs a song: a built-in tune, or a file in music/")
		case name == "":
			return "", true
		case !filepath.IsLocal(name):
			n.Errorf("%s is outside music/; copy the song there and give only its name", yamlread.Quote(name))
		default:
			if err := l.checkSong(name); err != nil {
				n.Errorf("%v", err)
			}
			return name, true
		}
		return "", false
	}).shownAs(func() any {
		if *field == "" {
			return "none"
		}
		return *field
	})
}

func (l *loader) checkSong(name string) error {
	err, asked := l.songs[name]
	if !asked && l.CheckSong != nil {
		err = l.CheckSong(name)
		l.songs[name] = err
	}
	return err
}

// readIcon returns a PNG that fits the server list.
func readIcon(path string) ([]byte, error) {
	const side, mostBytes = 64, 20 << 10 // in base 64 it must fit the 32,767 characters of a status reply
	data, err := yamlread.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err == nil && (size.Width != side || size.Height != side) {
		return nil, fmt.Errorf("%s is %d x %d; resize it to %d x %[4]d", path, size.Width, size.Height, side)
	}
	if err == nil {
		_, err = png.Decode(bytes.NewReader(data))
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a whole PNG; save it again as a %d x %[2]d PNG", path, side)
	}
	if len(data) > mostBytes {
		return nil, fmt.Errorf("%s is over %d KiB; save it again without metadata", path, mostBytes>>10)
	}
	return data, nil
}
