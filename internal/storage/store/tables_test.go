package store

import (
	"slices"
	"testing"
)

func TestCopyKnowsEveryTable(t *testing.T) {
	s, err := Open(t.Context(), Options{Memory: true})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	var created []string
	err = s.read(t.Context(), func(t *txn) {
		rows := t.rows(`SELECT name FROM sqlite_schema
			WHERE type = 'table' AND name <> 'contesthall_schema' ORDER BY name`)
		created = column[string](rows)
	})
	if listed := slices.Sorted(slices.Values(tables())); err != nil || !slices.Equal(listed, created) {
		t.Errorf("listed %v, created %v, error %v", listed, created, err)
	}
}
