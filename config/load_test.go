package config

import (
	"log/slog"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/minigames"
)

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func TestVersion1(t *testing.T) {
	dir := filepath.Join("testdata", "v1")
	c, warnings, err := Load(filepath.Join(dir, "halls.yml"), Options{Games: testGames()})
	if err != nil || len(warnings) != 1 || !strings.Contains(warnings.Error(), "no move suits the category digging") {
		t.Fatal(err, warnings)
	}
	const secret = "not-a-real-secret"
	expect(t, "server", c.Server, Server{
		Listen: "0.0.0.0:25570", Auth: AuthVelocity, MaxPlayers: 200, ConnectionsPerAddress: 5,
		Admins: Players{"Steve", "069a79f4-44e9-4726-a5be-fca90e38aaf5"}, VIPs: Players{"Alex"},
		AllowList: AllowList{true, Players{"Steve", "Alex"}}, MOTD: "&6Café Contests\n&7Come in", Language: "es",
		TimeZone:       time.UTC,
		VelocitySecret: secret, Hub: "survival", SessionServer: "http://127.0.0.1:9001", Watch: true,
		Log: Log{slog.LevelDebug, "json"}, velocitySecretFile: filepath.Join(dir, "sample.secret"),
	})
	expect(t, "storage", c.Storage, Storage{
		"postgres://halls@127.0.0.1/halls?sslmode=disable", 720 * time.Hour, defaultStorage().Backups,
	})
	r := c.Rewards
	expect(t, "addresses", []Secret{
		Secret(c.Web.Listen), Secret(r.RCONAddress), r.RCONPassword,
		r.WebhookURL, r.WebhookSecret, r.DiscordURL,
	},
		[]Secret{
			"127.0.0.1:8080", "127.0.0.1:25575", secret,
			"http://127.0.0.1:9002/results", secret, "http://127.0.0.1:9003/api/webhooks/1/sample",
		})
	expect(t, "free play", []any{
		c.Games.VIPMultiplier, c.Games.SkillBand, c.Games.Words, c.Games.ByID["wave"].Enabled, c.Find("Digging").ID,
	},
		[]any{2.0, 4, []string{"apple", "bread"}, false, "whack"})
	expect(t, "merge", *c.Games.ByID["merge"], Game{
		Enabled: true, VIPOnly: true, View: BoardView, Settings: minigames.Settings{"target": "512"},
		Points: 25, DailyWins: 3,
		ShortestGame: 20 * time.Second, Rewards: []Reward{{Commands: []string{"eco give {player} {points}"}}},
	})
	schematic := filepath.Join(dir, "builds", "lobby.schem")
	expect(t, "lobby", c.Lobby, Lobby{Volume: 0.3, Schematic: schematic, Positions: LobbyPositions{
		Spawn: &Position{8.5, 1, 8.5, 180}, Booths: []Position{{1, 1, 1, 0}, {3, 1, 1, 90}},
	}})
	expect(t, "messages", c.Messages, map[string]map[string]string{"es": {"contest.won": "&6¡{player} gana!"}})
	move, _ := c.Roster.Move("hat_trick")
	expect(t, "move", move, contest.Move{
		ID: "hat_trick", Name: "Hat Trick", Category: "magic", Base: 28, FollowUps: []string{"moon_howl"},
		Jam: true, Icon: "stick", Particle: "enchant",
	})
	partner, _ := c.Roster.Partner("conjurer")
	expect(t, "partner", partner, contest.Species{
		ID: "conjurer", Name: "Conjurer", Entity: "rabbit", Icon: "carrot",
		Stats: map[string]int{"magic": 200, "cute": 90},
		Moves: []string{"hat_trick", "moon_howl", "tail_wag", "scent_trail"},
	})

	h := c.Halls[0]
	expect(t, "hall",
		[]any{h.ID, c.Halls[1].ID, h.DisplayName, categoryIDs(h.Categories),
			h.Copies, h.SkillBand, h.Points, h.Share()},
		[]any{"grand", "annex", "&6Grand Hall", []string{"cool", "digging", "magic"}, 2, 1, []int{50, 25}, 0.35})
	expect(t, "category", h.Categories[2],
		Category{contest.Category{ID: "magic", Name: "Magic Show", Related: []string{"clever"}}, "light_blue"})
	const s = time.Second
	rules := contest.Rules{
		MinContestants: 3, MaxContestants: 6, Rounds: 5,
		Bots: contest.BotRules{Enabled: true, Difficulty: contest.Hard},
		Times: contest.Times{
			Registration: 45 * s, Introduction: 8 * s, Presentation: 12 * s, MoveSelection: 15 * s, Turn: 5 * s / 2,
			GameVote: 7 * s, GameLimit: contest.DefaultRules().Times.GameLimit,
			GameResults: 4 * s, Judging: 18 * s, Results: 9 * s,
		},
		Selection: contest.Sequential, Pool: []string{"wave", "whack"}, Mapping: contest.DefaultRules().Mapping,
		ScoreWeight: 0.6, SkipPenalty: 0.25, Combo: 2.5, JamShare: 0.3, CrowdBonus: 0.15,
	}
	rules.Mapping["digging"], rules.Mapping["magic"] = "whack", "steady"
	expect(t, "rules", h.Rules, rules)
	expect(t, "settings", []minigames.Settings{h.Settings["rhythm"], h.Settings["timing"]}, []minigames.Settings{
		{"nbs-file": "my song.nbs", "difficulty": "hard", "note-speed": "1.5", "perfect-window": "80"},
		{"perfect-window.start": "7", "perfect-window.end": "9"},
	})
	m := h.Music
	expect(t, "music",
		[]any{m.Volume, m.Registration, m.Introduction, m.Judging, m.Results, m.Appeal["magic"], m.Appeal["digging"]},
		[]any{0.4, "lobby", "", "cute", "tough", "spells.nbs", "cool"})
	expect(t, "rewards", h.Rewards, []Reward{
		{
			Places: []int{1}, Ranks: []contest.Rank{contest.Hyper, contest.Master},
			Commands: []string{"give {player} diamond 1"}, Webhook: true, Discord: true,
		},
	})
	expect(t, "positions", h.Positions, HallPositions{
		Stage: &Position{10.5, 2, 4.5, 0}, Seats: []Position{{1, 1, 12, 180}, {2, 1, 12, 180}},
	})

	shown := strings.ReplaceAll(effective(t, c), hiddenMark, string(r.DiscordURL))
	again, _, err := Parse(filepath.Join(dir, "halls.yml"), []byte(shown), Options{Games: testGames()})
	if err != nil {
		t.Fatalf("the effective config does not read back:\n%v", err)
	}
	expect(t, "the effective config, read back", effective(t, again), effective(t, c))
}

func TestSpellingsGiveTheSameConfig(t *testing.T) {
	const hall = "halls:\n  main:\n    "
	for _, same := range [][]string{
		{
			"", "# nothing\n", "---\n", "halls:\n", "halls: {}\nserver:\ngames: []\n",
			"HALLS:\n  Main:\n    phases:\n    categories:\n    rounds:",
		},
		{
			"server: {max-players: 20, watch: true}", "SERVER:\n  Max_Players: '20'\n  watch: Yes",
			"server.maxPlayers: 020\nserver.watch: 'on'",
		},
		{"server: {listen: '127.0.0.1:25565'}", "server: {listen: 25565}", "server: {listen: 127.0.0.1}"},
		{
			"server: {admins: [Steve, Alex]}", "server:\n  admins: Steve, Alex",
			"server:\n  admins:\n  - Steve\n  -\n  - Alex",
		},
		{
			`server: {motd: "a\nb"}`, `server: {motd: 'a\nb'}`, "server: {motd: [a, b]}",
			"server:\n  motd: |\n    a\n    b\n",
		},
		{"server: {allow-list: {enabled: true, names: [Alex]}}", "server: {allow-list: [Alex]}"},
		{"games: {merge: {enabled: false}}", "games: {Merge: off}"},
		{
			"web: {listen: ''}", "web: {listen: off}",
			"storage: {replay-retention: 0}", "storage: {replay-retention: Forever}",
		},
		{
			hall + "minigames: {score-weight: 0.35}", hall + "minigames: {score_weight: 35%}",
			hall + "minigames:\n      score-weight: 0,35",
		},
		{hall + "minigames: {selection-mode: disabled}", hall + "minigames: {selection-mode: off}"},
		{
			hall + "minigames: {selection-mode: player_choice, pool: [wave]}",
			hall + "minigames: {selection-mode: Player-Choice, pool: Audience Wave}",
		},
		{
			hall + "minigames: {timing: {perfect-window: {start: 7}}}",
			hall + "minigames: {appeal_timing: {perfect-window.start: '7.0'}}",
		},
		{
			hall + "minigames: {rhythm: {perfect-window: 80, difficulty: hard}}",
			hall + "minigames: {RHYTHM: {perfect-window: 0.08s, difficulty: HARD}}",
		},
		{hall + "phases: {turn: 5000}", hall + "phases: {turn: 5s}", hall + "phases: {turn: 5 seconds}"},
		{
			hall + "categories: [field-medicine]\n    minigames: {category-mapping: {field-medicine: wave}}",
			hall + "categories: Field_Medicine\n    minigames: {category-mapping: {fieldMedicine: WAVE}}",
		},
		{
			"halls: {a-b: {rounds: 2, copies: 3}}",
			"base: &base {rounds: 2, copies: 9}\nhalls: {A_B: {<<: *base, Copies: 3}}",
		},
		{
			"lobby: {schematic: a/b.schem, positions: {spawn: [1.5, 2, -3], booths: [[1, 2, 3, 0]]}}",
			`lobby: {schematic: a\b.schem, positions: {spawn: "1,5 2 -3", booths: [1, 2, 3]}}`,
			"lobby: {schematic: ./a/b.schem, positions: {spawn: '1.5, 2, -3', booths: '1,2,3'}}",
		},
	} {
		want := effective(t, clean(t, same[0]))
		for _, yaml := range same[1:] {
			expect(t, yaml, effective(t, clean(t, yaml)), want)
		}
	}
}

func TestAnEmptyFileGivesOneHallWithTheDefaultRules(t *testing.T) {
	c := clean(t, "")
	expect(t, "halls", len(c.Halls), 1)
	expect(t, "rules", c.Hall("MAIN").Rules, contest.DefaultRules())
	expect(t, "roster", c.Roster, contest.DefaultRoster())
	expect(t, "an unknown hall and game", c.Hall("other") == nil && c.Find("other") == nil, true)
}

func TestShare(t *testing.T) {
	for keys, want := range map[string]float64{
		"score-weight: 0": 0, "score-weight: 0.1": 0.1, "score-weight: 0.2": 0.2, "score-weight: 1": 0.5,
		"selection-mode: disabled": 0,
	} {
		expect(t, keys, clean(t, "halls.main.minigames."+keys).Halls[0].Share(), want)
	}
}

func TestOwnCategories(t *testing.T) {
	c := clean(t, `
halls:
  mapped: {categories: [spooky, mining], minigames: {category-mapping: {spooky: merge}}}
  declared: {custom-categories: {grace: {related: Beauty}, cool: {color: Light-Gray}}}
  drawn: {categories: spooky, minigames: {selection-mode: random}}`)
	mapped, declared := c.Halls[0], c.Halls[1]
	expect(t, "games", []string{
		mapped.Rules.Mapping["spooky"], mapped.Rules.Mapping["mining"], declared.Rules.Mapping["grace"],
	},
		[]string{"merge", "whack", "timing"})
	expect(t, "on offer", categoryIDs(declared.Categories),
		[]string{"cool", "beauty", "cute", "clever", "tough", "grace"})
	expect(t, "a changed built-in", declared.Categories[0], Category{contest.Categories()[0], "light_gray"})
	expect(t, "a borrowed song", declared.Music.Appeal["grace"], "beauty")
	expect(t, "a name from the id", c.Halls[2].Categories[0].Name, "Spooky")
}

func TestPlayersMatchByNameOrUUID(t *testing.T) {
	id := uuid.MustParse("069a79f4-44e9-4726-a5be-fca90e38aaf5")
	admins := clean(t, "server.admins: [no, "+strings.ToUpper(id.String())+"]").Server.Admins
	expect(t, "matches", []bool{
		admins.Has("NO", uuid.Nil), admins.Has("Other", id),
		admins.Has("Other", uuid.Nil), admins.Has(id.String(), uuid.Nil),
	},
		[]bool{true, true, false, false})
}

func TestNeedsRestart(t *testing.T) {
	load := func(yaml, secret string) *Config {
		return folder{"halls.yml": yaml}.clean(t, environment(map[string]string{velocitySecretEnv: secret}))
	}
	running := load("storage.url: postgres://u:one@127.0.0.1/db", "one")
	live := load("storage.url: postgres://u:one@127.0.0.1/db\nserver.motd: Hi\nhalls.new.rounds: 2", "one")
	expect(t, "live keys", NeedsRestart(running, live), nil)
	others := load("storage.url: postgres://u:two@127.0.0.1/db\nserver: {listen: 1234, log.format: json}", "two")
	expect(t, "the others", NeedsRestart(running, others),
		[]string{"server.listen", "server.velocity-secret-file", "server.log.format", "storage.url"})
}
