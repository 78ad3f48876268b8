package store_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/store"
)

func (f *fixture) impose(p store.Player, kind store.SanctionKind, reason string, span time.Duration) store.Sanction {
	s := store.Sanction{ID: store.NewID(), Player: p, Kind: kind, Reason: reason, By: "Mod", From: f.now}
	if span > 0 {
		s.Until = f.now.Add(span)
	}
	f.apply(store.Change{Sanction: &s})
	return s
}

func (f *fixture) inForce() (all []string) {
	for _, s := range must(f.Sanctions(f.ctx, f.now)) {
		all = append(all, s.Player.Name+" "+string(s.Kind)+" "+s.Reason)
	}
	return all
}

func TestSanctionsReplaceExpireAndFollowTheAccount(t *testing.T) {
	onAll(t, func(t *testing.T, f *fixture) {
		f.visit(ada())
		first := f.impose(ada(), store.Ban, "first", 0)
		second := f.impose(ada(), store.Ban, "'; --", time.Hour)
		f.impose(store.Player{Name: "BO"}, store.Mute, "unseen", 0)
		warning := f.impose(ada(), store.Warning, "one", 0)
		f.impose(ada(), store.Warning, "two", 0)
		f.apply(store.Change{Lift: &store.Lift{Player: ada(), Kind: store.Warning, Only: warning.ID}})
		equal(t, "in force", f.inForce(), []string{"Ada ban '; --", "BO mute unseen", "Ada warning two"})
		first.Lifted, first.LiftedBy = f.now, "Mod"
		equal(t, "history", must(f.Conduct(f.ctx, store.Player{Name: "ada"})).Sanctions[2:],
			[]store.Sanction{second, first})

		revision := must(f.SanctionsRevision(f.ctx))
		f.visit(bo())
		equal(t, "revised by the first login", must(f.SanctionsRevision(f.ctx)), revision+1)
		f.visit(store.Player{ID: bo().ID, Name: "Renamed"})
		f.visit(store.Player{ID: uuid.New(), Name: "Bo"})
		f.apply(store.Change{Lift: &store.Lift{Player: store.Player{Name: "Bo"}, Kind: store.Mute}})
		f.now = f.now.Add(time.Hour)
		equal(t, "an hour later", f.inForce(), []string{"Renamed mute unseen", "Ada warning two"})
	})
}

func TestReleasedBansBecomeSanctionsEvenThroughABackup(t *testing.T) {
	onVersion1(t, func(t *testing.T, o store.Options) {
		is(t, storetest.Exec(o, `INSERT INTO marks VALUES ('`+bo().ID.String()+`', 'ban', 'Bo', 'spam', 'Ada'),
			('name:unseen', 'ban', 'Unseen', '', 'console')`), nil)
		reading, backup, restored := o, filepath.Join(t.TempDir(), store.FileName), store.Options{Dir: t.TempDir()}
		reading.ReadOnly = true
		is(t, open(t, reading).Backup(t.Context(), backup), nil)
		is(t, store.Restore(t.Context(), backup, restored), nil)
		for _, f := range []*fixture{open(t, o), open(t, restored)} {
			equal(t, "Bo's", must(f.Conduct(f.ctx, bo())).Sanctions, []store.Sanction{{
				ID: "mark:" + bo().ID.String(), Player: bo(), Kind: store.Ban, Reason: "spam", By: "Ada",
			}})
			equal(t, "in force", len(f.inForce()), 2)
			equal(t, "flags left", len(must(f.Marks(f.ctx))), 1)
		}
	})
}

func TestModerationSurvivesABackupIntoADatabaseWhoseLogHasBegun(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f, backup := open(t, store.Options{Memory: true}), filepath.Join(t.TempDir(), store.FileName)
		f.visit(ada())
		f.visit(bo())
		f.impose(bo(), store.Mute, "spam", day)
		report := func(f *fixture, words string) {
			f.apply(store.Change{Report: &store.Report{ID: store.NewID(), Reporter: ada(), About: bo(), Words: words}})
		}
		report(f, "one")
		report(f, "two")
		f.apply(store.Change{Closure: &store.Closure{Number: 1, By: "Mod"}})
		f.apply(store.Change{Ignore: &store.Ignore{Player: ada(), Ignored: bo().ID, On: true}})
		for _, line := range []string{"a", "b", "b"} {
			f.apply(store.Change{ID: line, StaffAction: &store.StaffAction{By: ada(), Command: line}})
		}
		is(t, f.Backup(f.ctx, backup), nil)

		f = open(t, o)
		f.now = f.now.Add(time.Second)
		stop := store.StaffAction{By: store.Player{Name: "console"}, Command: "stop", At: f.now}
		f.apply(store.Change{StaffAction: &stop})
		is(t, f.Close(), nil)
		is(t, store.Restore(f.ctx, backup, o), nil)
		f = open(t, o)
		report(f, "three")
		waiting := must(f.OpenReports(f.ctx, 0, store.Page{Limit: 1}))
		equal(t, "open", []any{waiting.Total, waiting.Last, waiting.Reports[0].Words}, []any{2, int64(3), "two"})
		equal(t, "closed by", must(f.Conduct(f.ctx, bo())).Reports[2].ClosedBy, "Mod")
		equal(t, "in force", f.inForce(), []string{"Bo mute spam"})
		equal(t, "ignored", f.profile(ada()).Ignored, []store.Player{bo()})
		equal(t, "log", must(f.StaffLog(f.ctx, nil, store.Page{})),
			[]store.StaffAction{stop, {By: ada(), Command: "b", At: noon()}, {By: ada(), Command: "a", At: noon()}})
	})
}
