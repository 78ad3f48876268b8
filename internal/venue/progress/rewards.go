package progress

import (
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/storage/rewards"
)

// RewardRules are the rewards of a hall, an arcade game or a tournament, as package rewards takes them.
func RewardRules(given []config.Reward, arcade bool) []rewards.Rule {
	rules := make([]rewards.Rule, len(given))
	for i, reward := range given {
		rule := rewards.Rule{Arcade: arcade, Places: reward.Places}
		add := func(kind rewards.Kind, template string) {
			rule.Actions = append(rule.Actions, rewards.Action{
				Kind: kind, Target: string(kind), Template: template,
				AwaitPlayer: reward.WaitForPlayer && kind == rewards.RCON,
			})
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
