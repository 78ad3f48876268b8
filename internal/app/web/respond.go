package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/storage/store"
)

// view is what one address shows: a template's data, and its JSON.
type view interface {
	// heading is the page's title, and the tab that it belongs under.
	heading(names) (title, tab string)
}

type loader func(*http.Request) (view, error)

// refusal is an answer other than 200, in words for a visitor.
type refusal struct {
	Status int    `json:"-"`
	Reason string `json:"error"`
	retry  time.Duration
}

func (r refusal) Error() string { return r.Reason }

func (r refusal) heading(names) (title, tab string) { return http.StatusText(r.Status), "" }

func notFound(reason string) refusal   { return refusal{Status: http.StatusNotFound, Reason: reason} }
func badRequest(reason string) refusal { return refusal{Status: http.StatusBadRequest, Reason: reason} }

func busy(retry time.Duration) refusal {
	reason := "The server is busy, and contests come first. Try again in a moment."
	return refusal{http.StatusServiceUnavailable, reason, retry}
}

// orMissing turns the store's ErrNotFound into a 404 with this reason.
func orMissing(err error, reason string) error {
	if errors.Is(err, store.ErrNotFound) {
		return notFound(reason)
	}
	return err
}

// refusalFor keeps the text of other errors from visitors, since it may name a host or a file.
func (s *Site) refusalFor(r *http.Request, err error) refusal {
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused
	}
	if r.Context().Err() == nil {
		s.options.Log.Warn("the web page could not answer", "route", r.Pattern, "error", err)
	}
	reason := "The records cannot be read just now. Try again in a moment."
	return refusal{http.StatusServiceUnavailable, reason, 5 * time.Second}
}

func (r refusal) send(w http.ResponseWriter, contentType string, body []byte) {
	if r.retry > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(r.retry.Seconds()))))
	}
	send(w, r.Status, contentType, body)
}

// sendPlain costs next to nothing, so it suits a request that a limiter has refused.
func (r refusal) sendPlain(w http.ResponseWriter) {
	r.send(w, "text/plain; charset=utf-8", []byte(r.Reason+"\n"))
}

func send(w http.ResponseWriter, status int, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // The visitor has gone.
}

const (
	htmlType = "text/html; charset=utf-8"
	jsonType = "application/json"
)

// answer loads and encodes inside the limiter, and writes outside it, where a slow reader holds up nobody.
func (s *Site) answer(r *http.Request, load loader, encode func(view) ([]byte, error)) (body []byte, err error) {
	if !printable(r.URL.Path) {
		load = noSuchPage
	}
	err = s.queries.do(r.Context(), func(ctx context.Context) error {
		loaded, err := load(r.WithContext(ctx))
		if err != nil {
			refused := s.refusalFor(r, err)
			body, err = encode(refused)
			return errors.Join(refused, err)
		}
		body, err = encode(loaded)
		return err
	})
	return body, err
}

// printable is false for text that PostgreSQL would answer with an error.
func printable(text string) bool {
	return strings.ToValidUTF8(text, "") == text && !strings.Contains(text, "\x00")
}

func (s *Site) data(load loader) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := s.answer(r, load, func(v view) ([]byte, error) { return json.Marshal(v) })
		if err == nil {
			send(w, http.StatusOK, jsonType, body)
			return
		}
		refused := s.refusalFor(r, err)
		body, _ = json.Marshal(refused) // It holds one string.
		refused.send(w, jsonType, body)
	}
}

func (s *Site) page(name string, load loader) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := s.answer(r, load, func(v view) ([]byte, error) { return s.render(r, name, v) })
		switch {
		case err == nil:
			send(w, http.StatusOK, htmlType, body)
		case body != nil:
			s.refusalFor(r, err).send(w, htmlType, body)
		default:
			s.refusalFor(r, err).sendPlain(w)
		}
	}
}

// layout is the frame around every page.
type layout struct {
	Title, Tab string
	// Root leads from the page to the top of the site, so that links work under any path of a proxy.
	Root string
	// Data is the address of the page's JSON.
	Data string
	Main template.HTML
}

func (s *Site) render(r *http.Request, name string, v view) ([]byte, error) {
	path := r.URL.EscapedPath()
	frame := layout{Root: "./" + strings.Repeat("../", strings.Count(path, "/")-1), Data: "api" + r.URL.RequestURI()}
	if _, refused := v.(refusal); refused {
		name, frame.Data = "refusal", ""
	} else if path == "/" {
		frame.Data = "api/live"
	}
	frame.Title, frame.Tab = v.heading(s.names)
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

// search is where the form goes. Its redirect is relative, as links are.
func search(w http.ResponseWriter, r *http.Request) {
	target := "./"
	if name := strings.TrimSpace(r.URL.Query().Get("name")); name != "" {
		target = "players/" + url.PathEscape(name)
	}
	w.Header().Set("Location", target)
	w.WriteHeader(http.StatusSeeOther)
}

const (
	pageSize = 25
	lastPage = 400
)

// paging is a list's place among its pages.
type paging struct {
	Page int  `json:"page"`
	More bool `json:"more"`
	url  *url.URL
}

// readPage reads the page of a list that the request asks for.
func readPage[T any](r *http.Request, read func(store.Page) ([]T, error)) ([]T, paging, error) {
	p := paging{Page: 1, url: r.URL}
	if asked := r.URL.Query().Get("page"); asked != "" {
		var err error
		if p.Page, err = strconv.Atoi(asked); err != nil || p.Page < 1 || p.Page > lastPage {
			return nil, p, badRequest(fmt.Sprintf("The page must be a number from 1 to %d.", lastPage))
		}
	}
	rows, err := read(store.Page{Offset: (p.Page - 1) * pageSize, Limit: pageSize + 1})
	p.More = len(rows) > pageSize && p.Page < lastPage
	return append([]T{}, rows[:min(len(rows), pageSize)]...), p, err
}

// PageLink is the address of the page that many further on.
func (p paging) PageLink(pages int) string {
	query := p.url.Query()
	query.Set("page", strconv.Itoa(p.Page+pages))
	return "." + p.url.EscapedPath() + "?" + query.Encode()
}
