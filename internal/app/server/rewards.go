package server

import (
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/storage/rewards"
)

// rewardTargets are where rewards go. There is one of each kind, named after it.
func rewardTargets(to config.Rewards) []rewards.Target {
	var targets []rewards.Target
	add := func(kind rewards.Kind, address string, secret config.Secret) {
		if address != "" {
			targets = append(targets, rewards.Target{
				Kind: kind, Name: string(kind), Address: address, Secret: string(secret),
			})
		}
	}
	add(rewards.RCON, to.RCONAddress, to.RCONPassword)
	add(rewards.Webhook, string(to.WebhookURL), to.WebhookSecret)
	add(rewards.Discord, string(to.DiscordURL), "")
	return targets
}
