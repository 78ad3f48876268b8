package server

import (
	"github.com/contesthall/contesthall/config"
	"github.com/contesthall/contesthall/internal/content"
	"github.com/contesthall/contesthall/internal/storage/rewards"
)

// rewardTargets are where rewards go. There is one of each kind, named after it.
func rewardTargets(snapshot *content.Snapshot) []rewards.Target {
	to := snapshot.Config.Rewards
	var targets []rewards.Target
	add := func(kind rewards.Kind, address string, secret config.Secret) {
		if address != "" {
			targets = append(targets, rewards.Target{
				Kind: kind, Name: string(kind), Address: address, Secret: string(secret),
				Refusals: snapshot.Config.FailureReplies, Content: snapshot,
			})
		}
	}
	add(rewards.RCON, to.RCONAddress, to.RCONPassword)
	add(rewards.Webhook, string(to.WebhookURL), to.WebhookSecret)
	add(rewards.Discord, string(to.DiscordURL), "")
	return targets
}
