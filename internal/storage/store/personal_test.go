package store_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/contesthall/contesthall/internal/dev/storetest"
	"github.com/contesthall/contesthall/internal/storage/rewards"
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue"
)

// zed has a name that nothing else in a database contains, and an account's UUID.
func zed() store.Player {
	p := storetest.Player("Zed_Quux")
	p.ID[6] = 0x40
	return p
}

// leaveTraces puts a player in every table that can hold one. It returns their contest with Bo.
func (f *fixture) leaveTraces(p store.Player) store.Contest {
	f.SetMedalRules(quarters)
	run, contest := storetest.Win(p), storetest.Contest(p, bo())
	run.Claim.Deliveries = []store.Delivery{{ID: "own", Kind: "rcon", Target: "rcon", Player: p.ID, Body: p.Name}}
	run.Training = &store.Training{Species: "fox", Category: "cool", Points: 5}
	contest.Standings[0].RunID = run.ID
	announce := rewards.Rule{Places: []int{2}, Actions: []rewards.Action{{Kind: rewards.Discord, Target: "news"}}}
	contest.Deliveries = rewards.ForContest([]rewards.Rule{announce}, contest)
	contest.Deliveries[0].ID = "news"
	for _, c := range []store.Change{
		{Visit: &p}, {Run: &run}, {Run: new(storetest.Win(bo()))}, {Contest: &contest},
		{Series: new(duel(p, bo(), 16, run.ID))},
		{Mark: &store.Mark{Player: p, Flag: store.VIP, On: true}},
		{Booster: &store.Booster{Player: p, Factor: 2, Until: noon().Add(day)}},
		{Tournament: new(openTournament(p, bo()))},
		{Gift: &store.Gift{To: p, Points: 5}},
		{Purchase: &store.Purchase{Player: p, Item: store.Item{Type: "title", ID: "free"}, Number: 1}},
		{Preferences: &store.Preferences{Player: p, PartnerEdit: &store.PartnerEdit{Species: "fox", Name: &p.Name}}},
		{Sanction: &store.Sanction{ID: "mute", Player: p, Kind: store.Mute}},
		{Report: &store.Report{ID: "by", Reporter: p, About: bo(), Words: "rude"}},
		{Report: &store.Report{ID: "about", Reporter: bo(), About: p, Words: "cheats"}},
		{Ignore: &store.Ignore{Player: p, Ignored: bo().ID, On: true}},
		{Ignore: &store.Ignore{Player: bo(), Ignored: p.ID, On: true}},
		{StaffAction: &store.StaffAction{By: p, Command: "kick Bo"}},
		{StaffAction: &store.StaffAction{By: bo(), Command: "mute " + strings.ToUpper(p.Name) + " 1h"}},
	} {
		f.apply(c)
	}
	f.openDaily()
	f.tryDaily(p)
	f.plan(days(1))
	must(f.CloseSeason(f.ctx, 1, store.SeasonPrizes{}, f.now.Add(2*day)))
	is(f.t, f.Dismiss(f.ctx, "news"), nil)
	return contest
}

// tablesWith lists the tables in which any value has the player's name or UUID.
func tablesWith(t *testing.T, o store.Options, p store.Player) (tables []string) {
	db := must(storetest.Connect(o))
	defer db.Close()
	for _, table := range dataTables(t, o) {
		rows, dump := must(db.Query(`SELECT * FROM `+table)), ""
		values := make([]any, len(must(rows.Columns())))
		for rows.Next() {
			for i := range values {
				values[i] = new([]byte)
			}
			is(t, rows.Scan(values...), nil)
			for _, value := range values {
				dump += strings.ToLower(string(*value.(*[]byte)))
			}
		}
		is(t, rows.Err(), nil)
		if strings.Contains(dump, strings.ToLower(p.Name)) || strings.Contains(dump, p.ID.String()) {
			tables = append(tables, table)
		}
	}
	return tables
}

func TestExportAndEraseCoverEveryTable(t *testing.T) {
	// These hold no player, except for the receipts' outcomes, which are copies and which erasing blanks.
	impersonal := []string{"boards", "materials", "occurrences", "positions", "receipts", "time_zone"}
	impersonal = append(impersonal, "tournaments", "tournament_facts", "dailies", "seasons", "stamp")
	onDatabases(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		f.leaveTraces(zed())
		data := f.export(zed())
		for _, table := range dataTables(t, o) {
			if len(data[table]) == 0 && !slices.Contains(impersonal, table) {
				t.Errorf("%s is not exported: add it to personalTables and leaveTraces, or else to impersonal", table)
			}
		}
		encoded := fmt.Sprint(data["reports"][1:], data["ignores"])
		if strings.Count(encoded, bo().ID.String()) != 1 {
			t.Errorf("the export should name Bo only as someone whom Zed ignores: %s", encoded)
		}
		erased := must(f.Erase(f.ctx, zed(), venue.CommandSubject(), f.now))
		equal(t, "tables with a trace", tablesWith(t, o, zed()), nil)
		delete(data, "contests")
		delete(data, "series")
		equal(t, "erased tables", slices.Sorted(maps.Keys(erased.Rows)), slices.Sorted(maps.Keys(data)))
		equal(t, "replays left", texts(t, o, `SELECT count(*) FROM replays`), []string{"1"})
	})
}

func TestErasingLeavesOthersWhole(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		id := f.leaveTraces(zed()).ID
		rival, contest := f.profile(bo()), must(f.Contest(f.ctx, id))
		ledger := must(f.Ledger(f.ctx, bo().ID, store.Page{}))
		o.BesideServer = true
		must(open(t, o).Erase(f.ctx, store.Player{Name: "zed_quux"}, venue.CommandSubject(), f.now))

		equal(t, "Bo's ledger", must(f.Ledger(f.ctx, bo().ID, store.Page{})), ledger)
		equal(t, "Bo's results", f.profile(bo()).Boards, rival.Boards)
		first := &contest.Standings[0]
		first.Name, first.Player, first.RunID = store.ErasedName, store.ErasedID(), ""
		equal(t, "the contest", must(f.Contest(f.ctx, id)), contest)
		equal(t, "plays", must(f.Boards(f.ctx, "", store.Page{}))[0].Plays, 1)
		equal(t, "balances that the ledger does not explain", texts(t, o, `SELECT id FROM players
			WHERE balance <> (SELECT COALESCE(sum(points), 0) FROM ledger WHERE player = players.id)`), nil)
		if err := storetest.Exec(o, `DELETE FROM ledger`); err == nil || !strings.Contains(err.Error(), "append-only") {
			t.Errorf("deleting the others' entries: %v", err)
		}
		for _, suffix := range []string{"", "-wal"} {
			file, _ := os.ReadFile(filepath.Join(o.Dir, store.FileName+suffix))
			if bytes.Contains(file, []byte("Zed_Q")) {
				t.Errorf("the name is still in %s", store.FileName+suffix)
			}
		}
		equal(t, "coming back", f.visit(zed()), open(t, store.Options{Memory: true}).visit(zed()))
		equal(t, "a first win, with its four medals", f.save(storetest.Win(zed())).Balance, 20+10+20+40+80)
	})
}

func TestErasingKeepsABanUntilItEnds(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		f.leaveTraces(zed())
		f.impose(zed(), store.Ban, "cheating", day)
		equal(t, "kept", must(f.Erase(f.ctx, zed(), venue.CommandSubject(), f.now)).Banned, true)
		equal(t, "tables with a trace", tablesWith(t, o, zed()), []string{"sanctions"})
		equal(t, "in force", len(must(f.Sanctions(f.ctx, f.now))), 1)
		found := must(f.FindOrSanctioned(f.ctx, "zed_quux"))
		f.now = f.now.Add(25 * time.Hour)
		equal(t, "kept later", must(f.Erase(f.ctx, found, venue.CommandSubject(), f.now)).Banned, false)
		equal(t, "tables with a trace later", tablesWith(t, o, zed()), nil)
	})
}

func TestErasingRewritesOnlyWhatIsAboutThePlayer(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f, ban := open(t, o), storetest.Player("ban")
		f.visit(ban)
		var want []string
		for _, line := range [][2]string{
			{"ban Griefer 1h evading a ban", "ban Griefer 1h evading a ban"},
			{"say a ban is coming", "say a ban is coming"},
			{"role give Bo ban", "role give Bo ban"},
			{"role give BAN ban", "role give (erased) ban"},
			{"ban ban 1h Ban, go away", "ban (erased) 1h (erased), go away"},
			{"mute ban ban is rude", "mute (erased) (erased) is rude"},
			{"unban " + ban.ID.String(), "unban (erased)"},
			{"points booster 2 1h ban", "points booster 2 1h (erased)"},
		} {
			f.apply(store.Change{StaffAction: &store.StaffAction{By: bo(), Command: line[0]}})
			want = append(want, line[1])
		}
		f.apply(store.Change{Report: &store.Report{ID: "r", Reporter: bo(), About: ada(), Words: "please ban her"}})
		must(f.Erase(f.ctx, ban, venue.CommandSubject(), f.now))
		equal(t, "the log", texts(t, o, `SELECT command FROM staff_log ORDER BY at, turn`), want)
		equal(t, "the report", texts(t, o, `SELECT words FROM reports`), []string{"please ban her"})
	})
}

func TestErasingRaisesTheSanctionsRevision(t *testing.T) {
	onDatabases(t, func(t *testing.T, o store.Options) {
		f := open(t, o)
		for i, p := range []store.Player{ada(), bo()} {
			f.visit(p)
			f.impose(p, store.Mute, "spam", day)
			must(f.Erase(f.ctx, p, venue.CommandSubject(), f.now))
			equal(t, "revision", must(f.SanctionsRevision(f.ctx)), int64(2*i+2))
			equal(t, "in force", len(must(f.Sanctions(f.ctx, f.now))), 0)
		}
	})
}
