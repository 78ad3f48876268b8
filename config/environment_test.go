package config

import (
	"fmt"
	"strings"
	"testing"
)

func TestVariablesOverrideTheFile(t *testing.T) {
	file := folder{"halls.yml": "server: {listen: '127.0.0.1:25565', admins: [Old], max-players: 5, motd: kept}"}
	c := file.clean(t, environment(map[string]string{
		"CONTESTHALL_LISTEN": "::", "CONTESTHALL_PORT": " 25570\r", "CONTESTHALL_AUTH": "Online",
		"CONTESTHALL_ADMINS": "Ada, Bo", "CONTESTHALL_MAX_PLAYERS": "40", "CONTESTHALL_MOTD": "",
		"CONTESTHALL_TIME_ZONE": "Asia/Tokyo", "CONTESTHALL_WEB_LISTEN": "0.0.0.0:8081",
	}))
	s := c.Server
	got := fmt.Sprintln(s.Listen, s.Auth, s.Admins, s.MaxPlayers, s.MOTD, s.TimeZone, c.Web.Listen)
	if want := "[::]:25570 online [Ada Bo] 40 kept Asia/Tokyo 0.0.0.0:8081\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
}

func TestAVariablesFaultNamesIt(t *testing.T) {
	for name, value := range map[string]string{
		"CONTESTHALL_PORT": "{{SERVER_PORT}}", "CONTESTHALL_LISTEN": "a b", "CONTESTHALL_AUTH": "velocity",
		"CONTESTHALL_ADMINS": "Ada Bo", "CONTESTHALL_MAX_PLAYERS": "0", "CONTESTHALL_TIME_ZONE": "Mars/Olympus",
	} {
		_, _, faults := folder{}.load(t, environment(map[string]string{name: value}))
		if len(faults) != 1 || !strings.HasPrefix(faults[0].String(), name+": ") {
			t.Errorf("%s=%s gave %v", name, value, faults)
		}
	}
}

func TestATimeZoneIsAPlace(t *testing.T) {
	for written, want := range map[string]string{
		"utc": "UTC", "Europe/Madrid": "Europe/Madrid", "america/new york": "America/New_York",
		"America/Port-au-Prince": "America/Port-au-Prince",
		"EST":                    "", "Local": "", "UTC+2": "", "+02:00": "", "Madrid": "", "Europe/": "", "../UTC": "",
	} {
		c, _, faults := folder{"halls.yml": "server:\n  time-zone: " + written}.load(t, Options{})
		if want == "" && (len(faults) != 1 || faults[0].Line != 2) ||
			want != "" && (c == nil || c.Server.TimeZone.String() != want) {
			t.Errorf("%s gave %v, want %q", written, faults, want)
		}
	}
}
