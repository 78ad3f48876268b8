package config

import (
	"slices"
	"strings"

	"github.com/contesthall/contesthall/contest"
	"github.com/contesthall/contesthall/internal/input/suggest"
	"github.com/contesthall/contesthall/internal/input/yamlread"
)

const (
	rconPasswordEnv  = "CONTESTHALL_RCON_PASSWORD"
	webhookSecretEnv = "CONTESTHALL_WEBHOOK_SECRET"
	discordEnv       = "CONTESTHALL_DISCORD_URL"
)

// Rewards says where rewards are sent. An empty address or URL is a channel that no [Reward] uses.
type Rewards struct {
	RCONAddress   string // host:port
	RCONPassword  Secret
	WebhookURL    Secret
	WebhookSecret Secret
	DiscordURL    Secret

	passwordFile, secretFile, discordFile string
}

// A Reward is what a result sends out. One for an arcade win has no places or ranks.
type Reward struct {
	Places []int          // from 1; empty is every place
	Ranks  []contest.Rank // empty is every rank
	// Commands go over RCON. They have no leading slash, and only known {placeholders}.
	Commands []string
	// WaitForPlayer keeps the commands until their player is on that server.
	WaitForPlayer bool
	Webhook       bool
	Discord       bool
}

func (r *Reward) sends() bool { return len(r.Commands) > 0 || r.Webhook || r.Discord }

func contestPlaceholders() []string {
	return []string{"player", "uuid", "hall", "category", "rank", "place", "total", "game", "score", "points", "id"}
}

func arcadePlaceholders() []string {
	return []string{"player", "uuid", "game", "score", "points", "id"}
}

func (l *loader) rewards(r *Rewards) value {
	discordURL := link(&r.DiscordURL, "https", "http").shownAs(func() any { return r.DiscordURL })
	return section(
		declare("rcon", section(
			declare("address", address(&r.RCONAddress, 25575, true), "The server that runs commands."),
			declare("password-file", l.secretFile(&r.passwordFile, &r.RCONPassword, rconPasswordEnv),
				"Holds its rcon.password. "+rconPasswordEnv+" overrides it."),
			declare("failure-replies", list(l, &l.config.FailureReplies, 50, (*yamlread.Node).Items, failureReply),
				"A reply that holds one is a failure."),
		), "Runs reward commands on another server."),
		declare("webhook", section(
			declare("url", link(&r.WebhookURL, "https", "http"), "Where signed results are posted."),
			declare("secret-file", l.secretFile(&r.secretFile, &r.WebhookSecret, webhookSecretEnv),
				"Holds the signing secret. "+webhookSecretEnv+" overrides it."),
		), "Posts results to a service of your own."),
		declare("discord", section(
			declare("url", discordURL, "A channel's webhook. It is secret, so prefer url-file."),
			declare("url-file", l.secretFile(&r.discordFile, &r.DiscordURL, discordEnv),
				"Holds that URL, and overrides url. "+discordEnv+" overrides it."),
		), "Announces results on Discord."),
	)
}

func failureReply(field *string) value {
	const shortest, longest = 3, 200
	return text(field, longest).then(func(n *yamlread.Node) {
		if *field = strings.TrimSpace(*field); !n.IsEmpty() && len(*field) < shortest {
			n.Errorf("so few letters would fail commands that worked; give at least %d", shortest)
		}
	})
}

func (l *loader) finishRewards(n *yamlread.Node) {
	r := &l.config.Rewards
	l.fromEnv(&r.RCONPassword, rconPasswordEnv)
	if r.RCONAddress != "" && r.RCONPassword == "" && r.passwordFile == "" {
		n.Get("rcon").Errorf("RCON needs its password; set password-file or %s", rconPasswordEnv)
	}
	l.fromEnv(&r.WebhookSecret, webhookSecretEnv)
	if r.WebhookURL != "" && r.WebhookSecret == "" && r.secretFile == "" {
		n.Get("webhook").Errorf("webhooks are signed; set secret-file or %s", webhookSecretEnv)
	}
	source := r.discordFile
	if l.fromEnv(&r.DiscordURL, discordEnv) {
		source = discordEnv
	}
	if fault := linkFault(string(r.DiscordURL), "https", "http"); r.DiscordURL != "" && fault != "" {
		l.fail(source, "", fault)
	}
}

func (l *loader) contestRewards(field *[]Reward) value {
	return list(l, field, maxEntries, (*yamlread.Node).Items, func(r *Reward) value {
		return l.reward(r, contestPlaceholders(),
			declare("places", words(l, &r.Places, contest.MaxContestants, func(place *int) value {
				return whole(place, 1, contest.MaxContestants)
			}), "The places that earn it. With none, all do."),
			declare("ranks", words(l, &r.Ranks, int(contest.Master)+1, rank),
				"The ranks in which it is earned. With none, all."),
		)
	})
}

func (l *loader) arcadeRewards(field *[]Reward) value {
	return list(l, field, maxEntries, (*yamlread.Node).Items, func(r *Reward) value {
		return l.reward(r, arcadePlaceholders())
	})
}

func (l *loader) reward(r *Reward, known []string, filters ...key) value {
	keys := slices.Concat(filters, []key{
		declare("commands", list(l, &r.Commands, 50, (*yamlread.Node).Items, func(field *string) value {
			return command(field, known)
		}),
			"Commands to run over RCON, with {"+strings.Join(known, "}, {")+"}."),
		declare("wait-for-player", boolean(&r.WaitForPlayer),
			"Hold commands until the player is there, for up to 30 days."),
		declare("webhook", boolean(&r.Webhook), "Post to the webhook."),
		declare("discord", boolean(&r.Discord), "Announce on Discord."),
	})
	return l.ifValid(section(keys...), func(n *yamlread.Node) {
		to := l.config.Rewards
		if len(r.Commands) > 0 && to.RCONAddress == "" {
			n.Get("commands").Errorf("commands need a server to run on; set rewards.rcon.address")
		}
		if r.WaitForPlayer && len(r.Commands) == 0 {
			n.Get("wait-for-player").Warnf("only commands wait, and this reward has none")
		}
		if r.Webhook && to.WebhookURL == "" {
			n.Get("webhook").Errorf("there is nowhere to post this; set rewards.webhook.url")
		}
		if r.Discord && to.DiscordURL == "" && l.env(discordEnv) == "" {
			n.Get("discord").Errorf("there is nowhere to announce this; set rewards.discord.url-file or %s", discordEnv)
		}
		if !r.sends() && !n.IsEmpty() {
			n.Warnf("this reward sends nothing; give it commands, webhook: true or discord: true")
		}
	})
}

func rank(field *contest.Rank) value {
	var names []string
	for r := contest.Normal; r <= contest.Master; r++ {
		names = append(names, r.String())
	}
	name := field.String()
	return choice(&name, names...).then(func(*yamlread.Node) { *field, _ = contest.ParseRank(name) })
}

func command(field *string, known []string) value {
	const longest = 1000 // leaves room for the placeholders' values in one RCON packet
	return single(field, "commands", typed("string"), func(n *yamlread.Node) (string, bool) {
		line, ok := readLines(n, 1, longest)
		if line = strings.TrimPrefix(strings.TrimSpace(line), "/"); ok && line == "" {
			n.Errorf("this command is empty")
		} else if len(line) > longest {
			n.Errorf("this command takes %d bytes; use at most %d", len(line), longest)
		}
		checkCommandPlaceholders(n, line, known)
		return placeholders().ReplaceAllStringFunc(line, func(written string) string {
			name, isKnown := suggest.Exact(strings.Trim(written, "{}"), known)
			if !isKnown {
				n.Errorf("unknown placeholder %s%s; use: {%s}", yamlread.Quote(written),
					yamlread.DidYouMean(strings.Trim(written, "{}"), known), strings.Join(known, "}, {"))
			}
			return "{" + name + "}"
		}), ok
	})
}
