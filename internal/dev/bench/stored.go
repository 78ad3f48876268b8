//go:build linux

package bench

import (
	"context"
	"errors"
	"fmt"

	"github.com/Tnze/go-mc/offline"

	"github.com/contesthall/contesthall/internal/storage/store"
)

// requireEmpty keeps simulated players out of a database that is in use. With no URL it does nothing.
func requireEmpty(ctx context.Context, url string) error {
	if url == "" {
		return nil
	}
	database, err := store.Open(ctx, store.Options{URL: url})
	if err != nil {
		return fmt.Errorf("--postgres: %w", err)
	}
	defer database.Close()
	empty, err := database.Empty(ctx)
	if err == nil && !empty {
		err = errors.New("--postgres names a database that has players; create an empty one")
	}
	return err
}

// checkStored compares each player's runs and points in the database with those that chat announced to them.
func (m *mixedLoad) checkStored(ctx context.Context, options store.Options) (r report, err error) {
	database, err := store.Open(ctx, options)
	if err != nil {
		return nil, err
	}
	defer database.Close()
	var announced, stored, runsAnnounced, runsStored, differing int64
	for _, member := range m.crowd.Members {
		id, everything := offline.NameToUUID(member.Name()), store.Page{Limit: store.MaxPage}
		entries, ledgerErr := database.Ledger(ctx, id, everything)
		runs, runsErr := database.Runs(ctx, id, everything)
		if err := errors.Join(ledgerErr, runsErr); err != nil {
			return nil, err
		}
		var points int64
		for _, entry := range entries {
			points += entry.Points
		}
		if points != member.Points || len(runs) != member.Runs {
			differing++
		}
		announced, stored = announced+member.Points, stored+points
		runsAnnounced, runsStored = runsAnnounced+int64(member.Runs), runsStored+int64(len(runs))
	}
	r.add("results_told_pending", float64(m.crowd.Tally.Pending))
	r.add("points_announced", float64(announced))
	r.add("points_stored", float64(stored))
	r.add("runs_announced", float64(runsAnnounced))
	r.add("runs_stored", float64(runsStored))
	r.add("players_stored_wrongly", float64(differing))
	return r, nil
}
