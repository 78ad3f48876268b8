package config

import (
	"bytes"
	"fmt"
	"log/slog"
	"strings"
	"testing"
)

func TestSecretsAreNeverShown(t *testing.T) {
	c := folder{"secret": "\ufeffhunter2\r\n", "halls.yml": `
server: {auth: velocity, velocity-secret-file: secret}
storage: {url: "postgres://halls:hunter2@127.0.0.1/db?sslmode=require&password=hunter2"}
rewards:
  rcon: {address: 25575, password-file: secret}
  webhook: {url: "http://hunter2@127.0.0.1:1/in?token=hunter2", secret-file: secret}
  discord: {url: "http://127.0.0.1:1/api/webhooks/1/hunter2"}`}.clean(t, Options{})
	expect(t, "the secret", string(c.Server.VelocitySecret), "hunter2")
	var shown bytes.Buffer
	fmt.Fprintf(&shown, "%s %v %+[2]v %#[2]v", effective(t, c), *c)
	slog.New(slog.NewJSONHandler(&shown, nil)).Info("", "config", c, "server", c.Server, "url", c.Storage.URL)
	slog.New(slog.NewTextHandler(&shown, nil)).Info("", "config", c, "rewards", c.Rewards, "url", c.Storage.URL)
	if strings.Contains(shown.String(), "hunter2") ||
		!strings.Contains(shown.String(), "postgres://halls:(hidden)@127.0.0.1/db?sslmode=require") {
		t.Errorf("showed %s", &shown)
	}
}

func TestFaultsDoNotRepeatSecrets(t *testing.T) {
	for _, yaml := range []string{
		"server.velocity-secret-file: hunter2",
		"server.velocity-secret: hunter2",
		"rewards.rcon.password: hunter2",
		"rewards.rcon.address: hunter2@127.0.0.1",
		"storage.url: postgres://halls:hunter2%@127.0.0.1/db",
		"storage.url: host=127.0.0.1 password=hunter2",
		"storage: {url:postgres://halls:hunter2@127.0.0.1/db}",
		"storage:\n  url:postgres://halls:hunter2@127.0.0.1/db\n  replay-retention: 1d",
		"rewards.discord.url: 127.0.0.1/hunter2",
		"rewards.discord.url-file: secret",
	} {
		_, warnings, faults := folder{"halls.yml": yaml, "secret": "hunter2"}.load(t, Options{})
		if len(faults) == 0 || strings.Contains(faults.Error()+warnings.Error(), "hunter2") {
			t.Errorf("%s gave %q", yaml, faults.Error())
		}
	}
}

func TestOddPasswordsStayHidden(t *testing.T) {
	for _, address := range []string{
		"postgres://u:12/hunter2@h/db", "postgres://u:1?hunter2=hunter2@h/db", "postgres://u:hunter2@hunter2@h/db",
		"postgres:///db?password=hunter2@hunter2", "postgres://h:5432/db?password=hunter2@hunter2",
		"https://h/in?hunter2", "https://h/in#hunter2",
	} {
		if shown := withoutPasswords(address); strings.Contains(shown, "hunter2") {
			t.Errorf("%s is shown as %s", address, shown)
		}
	}
}

func TestTheEnvironmentOverridesFiles(t *testing.T) {
	c := folder{
		"halls.yml": "server: {auth: velocity, velocity-secret-file: missing}\nstorage.url: postgres://127.0.0.1/file",
	}.
		clean(t, environment(map[string]string{
			velocitySecretEnv: "a\n", storageEnv: "postgres://127.0.0.1/env", rconPasswordEnv: "b",
			webhookSecretEnv: "c", discordEnv: "http://127.0.0.1:1/d",
		}))
	expect(t, "secrets", []Secret{
		c.Server.VelocitySecret, c.Storage.URL, c.Rewards.RCONPassword, c.Rewards.WebhookSecret, c.Rewards.DiscordURL,
	},
		[]Secret{"a", "postgres://127.0.0.1/env", "b", "c", "http://127.0.0.1:1/d"})
	_, _, faults := folder{}.load(t, environment(map[string]string{storageEnv: "halls.db"}))
	expectFaults(t, faults, storageEnv+": use a URL that starts with postgres://")
}
