package web

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/contesthall/contesthall/internal/engine/lang"
	"github.com/contesthall/contesthall/internal/storage/store"
)

// view is what one address shows: a template's data, and its JSON.
type view interface {
	// heading is the page's title, and the id of the place in the navigation that it belongs under.
	heading(names) (title, tab string)
}

type loader func(*http.Request) (view, error)

// refusal is an answer other than 200, in words for a visitor.
type refusal struct {
	Status int `json:"-"`
	// Reason is a message's key. JSON gives it in English, and pages in the server's language.
	Reason string `json:"error"`
	// FirstPage is the start of a list that has fewer pages than were asked for.
	FirstPage string `json:"-"`
	retry     time.Duration
	// location is where a redirection leads.
	location string
}

func (r refusal) Error() string { return r.Reason }

func (r refusal) heading(n names) (title, tab string) { return n.t(r.Heading()), "" }

// Heading is the key of the page's title.
func (r refusal) Heading() string {
	switch r.Status {
	case http.StatusNotFound:
		return "web.not-found"
	case http.StatusBadRequest:
		return "web.not-quite"
	}
	return "web.short-break"
}

func notFound(reason string) refusal   { return refusal{Status: http.StatusNotFound, Reason: reason} }
func badRequest(reason string) refusal { return refusal{Status: http.StatusBadRequest, Reason: reason} }

func busy(retry time.Duration) refusal {
	return refusal{Status: http.StatusServiceUnavailable, Reason: "web.busy", retry: retry}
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
	return refusal{Status: http.StatusServiceUnavailable, Reason: "web.no-database", retry: 5 * time.Second}
}

func (r refusal) send(w http.ResponseWriter, contentType string, body []byte) {
	if r.location != "" {
		w.Header().Set("Location", r.location)
		body = nil
	}
	if r.retry > 0 {
		seconds := strconv.Itoa(int(math.Ceil(r.retry.Seconds())))
		w.Header().Set("Retry-After", seconds)
		w.Header().Set("Refresh", seconds) // A browser's tab then asks again by itself.
	}
	send(w, r.Status, contentType, body)
}

// refusePlainly costs next to nothing, so it suits a request that a limiter has refused.
func (s *Site) refusePlainly(w http.ResponseWriter, r *http.Request, err error) {
	refused := s.refusalFor(r, err)
	refused.send(w, "text/plain; charset=utf-8", []byte(s.names.t(refused.Reason)+"\n"))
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
		refused.Reason = s.options.Content().Messages.For(lang.English).Say(refused.Reason).String()
		body, _ = json.Marshal(refused) // It holds one string.
		refused.send(w, jsonType, body)
	}
}

func (s *Site) page(name string, load loader) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := s.answer(r, withinPages(load), func(v view) ([]byte, error) { return s.render(r, name, v) })
		s.sendPage(w, r, body, err)
	}
}

// sharedPage is made at most once a second, for a page that is costly and that many keep open.
func (s *Site) sharedPage(name string, load loader) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		made := s.shared.get(func() *sync.Map { return new(sync.Map) })
		key := s.names.previewPicture(r, "") + " " + r.URL.RequestURI() // A page has both addresses in it.
		if body, ok := made.Load(key); ok {
			s.sendPage(w, r, body.([]byte), nil)
			return
		}
		body, err := s.answer(r, load, func(v view) ([]byte, error) { return s.render(r, name, v) })
		if err == nil {
			made.Store(key, body)
		}
		s.sendPage(w, r, body, err)
	}
}

func (s *Site) sendPage(w http.ResponseWriter, r *http.Request, body []byte, err error) {
	switch {
	case err == nil:
		send(w, http.StatusOK, htmlType, body)
	case body != nil:
		s.refusalFor(r, err).send(w, htmlType, body)
	default:
		s.refusePlainly(w, r, err)
	}
}
