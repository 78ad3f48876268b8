package config

import (
	"reflect"
	"strings"
	"testing"
	"time"
)

func TestATournamentHasDefaultsAndItsFaultsAreNamed(t *testing.T) {
	config := clean(t, "halls: {a: , Gold Hall: {categories: [cute]}}\n"+
		"tournaments: {Big Cup: {format: Round Robin, hall: gold_hall, no-show: 30s}, plain: }")
	want := config.DefaultTournament("big-cup")
	want.Format, want.Hall, want.Category, want.NoShow = "round-robin", "gold-hall", "cute", 30*time.Second
	if got := config.Tournament("BIG_CUP"); !reflect.DeepEqual(got, &want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := config.Tournament("plain"); !reflect.DeepEqual(*got, config.DefaultTournament("plain")) {
		t.Errorf("with no keys, got %+v", got)
	}
	for keys, fault := range map[string]string{
		"hall: mian": "use one of: main", "category: col": "no such category", "format: swis": "swiss",
		"entrants: {max: 65}": "64", "entrants: {min: 9, max: 8}": "more than max", "no-show: 30": "30s",
		"rewards: {places: [1], discord: true}": "nowhere to announce",
	} {
		_, _, faults := folder{"halls.yml": "tournaments.weekly: {" + keys + "}"}.load(t, Options{})
		if len(faults) != 1 || !strings.Contains(faults[0].Message, fault) {
			t.Errorf("%s: got %v, want %q", keys, faults, fault)
		}
	}
}
