package web

import (
	"net/http"
	"net/url"
	"strconv"

	"github.com/contesthall/contesthall/internal/storage/store"
)

const (
	pageSize = 25
	lastPage = 400
)

// paging is a list's place among its pages.
type paging struct {
	Page  int  `json:"page"`
	More  bool `json:"more"`
	url   *url.URL
	empty bool
}

// readPage reads the page of a list that the request asks for.
func readPage[T any](r *http.Request, read func(store.Page) ([]T, error)) ([]T, paging, error) {
	p := paging{Page: 1, url: r.URL}
	if asked := r.URL.Query().Get("page"); asked != "" {
		var err error
		if p.Page, err = strconv.Atoi(asked); err != nil || p.Page < 1 || p.Page > lastPage {
			return nil, p, badRequest("web.bad-page")
		}
	}
	rows, err := read(store.Page{Offset: (p.Page - 1) * pageSize, Limit: pageSize + 1})
	p.More, p.empty = len(rows) > pageSize && p.Page < lastPage, len(rows) == 0
	return append([]T{}, rows[:min(len(rows), pageSize)]...), p, err
}

// PageLink is the address of the page that many further on.
func (p paging) PageLink(pages int) string {
	query := p.url.Query()
	query.Set("page", strconv.Itoa(p.Page+pages))
	return "." + p.url.EscapedPath() + "?" + query.Encode()
}

func (p paging) pages() paging { return p }

// withinPages refuses a page past a list's last, which would look as if the list were empty.
func withinPages(load loader) loader {
	return func(r *http.Request) (view, error) {
		v, err := load(r)
		if list, ok := v.(interface{ pages() paging }); ok && err == nil {
			if p := list.pages(); p.empty && p.Page > 1 {
				refused := notFound("web.past-last-page")
				refused.FirstPage = p.PageLink(1 - p.Page)
				return nil, refused
			}
		}
		return v, err
	}
}
