package programme

import (
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/rewards"
)

// RewardTargets are where rewards go. There is one of each kind, named after it.
func (p *Programme) RewardTargets() []rewards.Target {
	var targets []rewards.Target
	add := func(kind rewards.Kind, address string, secret config.Secret) {
		if address != "" {
			targets = append(targets, rewards.Target{Kind: kind, Name: string(kind), Address: address, Secret: string(secret)})
		}
	}
	to := p.Config.Rewards
	add(rewards.RCON, to.RCONAddress, to.RCONPassword)
	add(rewards.Webhook, string(to.WebhookURL), to.WebhookSecret)
	add(rewards.Discord, string(to.DiscordURL), "")
	return targets
}

// RewardRules are a hall's or an arcade game's rewards, as package rewards takes them.
func RewardRules(given []config.Reward, arcade bool) []rewards.Rule {
	rules := make([]rewards.Rule, len(given))
	for i, reward := range given {
		rule := rewards.Rule{Arcade: arcade, Places: reward.Places}
		add := func(kind rewards.Kind, template string) {
			rule.Actions = append(rule.Actions, rewards.Action{Kind: kind, Target: string(kind), Template: template})
		}
		for _, rank := range reward.Ranks {
			rule.Ranks = append(rule.Ranks, rank.String())
		}
		for _, command := range reward.Commands {
			add(rewards.RCON, command)
		}
		if reward.Webhook {
			add(rewards.Webhook, "")
		}
		if reward.Discord {
			add(rewards.Discord, "")
		}
		rules[i] = rule
	}
	return rules
}
