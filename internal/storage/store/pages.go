package store

import (
	"cmp"
	"context"
	"fmt"
	"iter"
)

// Page selects part of a list, at a cost that grows with its Offset: see inBatches for reading a whole one. A zero
// Limit means 20, and none may exceed MaxPage.
type Page struct{ Offset, Limit int }

// MaxPage is the most rows that one query returns.
const MaxPage = 1000

func (p Page) limit() int { return min(cmp.Or(max(p.Limit, 0), 20), MaxPage) }

func (p Page) clause() string { return fmt.Sprintf(" LIMIT %d OFFSET %d", p.limit(), max(p.Offset, 0)) }

const batchSize = 200

// inBatches yields a list of any length. Next reads what follows the last row, which is nil at first, or nothing at
// the end. No transaction is held while the caller works.
func inBatches[T any](ctx context.Context, s *Store, next func(t *txn, last *T) []T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for last := (*T)(nil); ; {
			var batch []T
			if err := s.read(ctx, func(t *txn) { batch = next(t, last) }); err != nil {
				yield(*new(T), err)
				return
			}
			for _, row := range batch {
				if !yield(row, nil) {
					return
				}
			}
			if len(batch) == 0 {
				return
			}
			last = &batch[len(batch)-1]
		}
	}
}
