package web

import (
	"bytes"
	"html/template"
	"net/http"
	"strings"
)

// previewed is a view that has more than a title to show when its link is shared.
type previewed interface {
	// preview gives a sentence, and a picture's path from the top of the site. Either may be empty.
	preview(names) (description, picture string)
}

// layout is the frame around every page.
type layout struct {
	// Site is the server's name.
	Site, Title, Tab     string
	Description, Picture string
	Sections             []section
	// Root leads from the page to the top of the site, so that links work under any path of a proxy.
	Root string
	// Self is the page's own address, and Data that of its JSON.
	Self, Data string
	Main       template.HTML
}

func (s *Site) render(r *http.Request, name string, v view) ([]byte, error) {
	path := r.URL.EscapedPath()
	frame := layout{
		Site: s.names.site(), Sections: s.sections(),
		Root: "./" + strings.Repeat("../", strings.Count(path, "/")-1),
		Self: "." + r.URL.RequestURI(), Data: "api" + r.URL.RequestURI(),
	}
	if _, refused := v.(refusal); refused {
		name, frame.Data = "refusal", ""
	} else if path == "/" {
		frame.Data = "api/live"
	}
	frame.Title, frame.Tab = v.heading(s.names)
	if shared, ok := v.(previewed); ok {
		frame.Description, frame.Picture = shared.preview(s.names)
	}
	frame.Picture = s.names.previewPicture(r, frame.Picture)
	var main, whole bytes.Buffer
	if err := s.templates.ExecuteTemplate(&main, name+".html", v); err != nil {
		return nil, err
	}
	frame.Main = template.HTML(main.String())
	if err := s.templates.ExecuteTemplate(&whole, "layout.html", frame); err != nil {
		return nil, err
	}
	return whole.Bytes(), nil
}
