package venue

import (
	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/admin"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/lobby"
	"github.com/contesthall/contesthall/internal/venue/match"
	"github.com/contesthall/contesthall/internal/venue/progress"
)

// commands declares every command, in the order of /help. Each one's arguments are declared beside its action.
func commands(options Options) command.Set {
	return command.Set{
		inGame("contest", "contesthall.player.contest", lobby.ContestCommand(),
			inGame("join", "contesthall.player.contest.join", lobby.JoinCommand()),
			inGame("start", "contesthall.player.contest.start", match.StartCommand()),
			inGame("move", "contesthall.player.contest.move", match.MoveCommand()),
			inGame("spectate", "contesthall.player.contest.spectate", lobby.SpectateCommand()),
			anywhere("list", "contesthall.player.contest.list", lobby.ListCommand()),
			inGame("addbots", "contesthall.admin.contest.addbots", match.AddBotsCommand()),
			anywhere("cancel", "contesthall.admin.contest.cancel", match.CancelCommand())),
		inGame("play", "contesthall.player.play", lobby.PlayCommand()),
		inGame("leave", "contesthall.player.leave", lobby.LeaveCommand(),
			inGame("queue", "contesthall.player.leave.queue", lobby.LeaveQueueCommand())),
		inGame("skip", "contesthall.player.skip", match.SkipCommand()),
		inGame("vote", "contesthall.player.vote", match.VoteCommand()),
		inGame("partner", "contesthall.player.partner", lobby.PartnerCommand()),
		inGame("calibrate", "contesthall.player.calibrate", lobby.CalibrateCommand()),
		inGame("music", "contesthall.player.music", lobby.MusicCommand()),
		inGame("points", "contesthall.player.points", progress.PointsCommand(),
			anywhere("give", "contesthall.admin.points.give", admin.GiveCommand()),
			anywhere("booster", "contesthall.admin.points.booster", admin.BoosterCommand())),
		anywhere("stats", "contesthall.player.stats", progress.StatsCommand()),
		anywhere("top", "contesthall.player.top", progress.TopCommand()),
		inGame("replay", "contesthall.player.replay", lobby.ReplayCommand()),
		inGame("hub", "contesthall.player.hub", lobby.HubCommand()),
		anywhere("help", "contesthall.player.help", command.Help()),
		inGame("minigame", "contesthall.admin.minigame", admin.MinigameCommand()),
		{Name: "beatmap", Sub: command.Set{
			anywhere("list", "contesthall.admin.beatmap.list", admin.BeatmapListCommand()),
			anywhere("generate", "contesthall.admin.beatmap.generate", admin.BeatmapGenerateCommand()),
			inGame("test", "contesthall.admin.beatmap.test", admin.BeatmapTestCommand()),
		}},
		{Name: "hall", Sub: command.Set{
			anywhere("list", "contesthall.admin.hall.list", admin.HallListCommand()),
			anywhere("info", "contesthall.admin.hall.info", admin.HallInfoCommand()),
			anywhere("reload", "contesthall.admin.hall.reload", admin.ReloadCommand(options.Reload)),
			inGame("where", "contesthall.admin.hall.where", admin.WhereCommand()),
		}},
		anywhere("rewards", "contesthall.admin.rewards", admin.RewardsCommand(),
			anywhere("resend", "contesthall.admin.rewards.resend", admin.ResendCommand()),
			anywhere("dismiss", "contesthall.admin.rewards.dismiss", admin.DismissCommand())),
		anywhere("vip", "contesthall.admin.vip", admin.SwitchCommand(store.VIP)),
		anywhere("allow", "contesthall.admin.allow", admin.SwitchCommand(store.Allowed)),
		anywhere("op", "contesthall.admin.op", admin.OpCommand(true)),
		anywhere("deop", "contesthall.admin.deop", admin.OpCommand(false)),
		anywhere("kick", "contesthall.admin.kick", admin.KickCommand()),
		anywhere("ban", "contesthall.admin.ban", admin.BanCommand()),
		anywhere("pardon", "contesthall.admin.pardon", admin.PardonCommand()),
		anywhere("stop", "contesthall.admin.stop", admin.StopCommand(options.Stop)),
	}
}

// inGame is a command that needs a player.
func inGame(name string, permission command.Permission, action command.Action, sub ...command.Command) command.Command {
	return command.Command{Name: name, Permission: permission, Action: action, Sub: sub}
}

// anywhere is a command that the console may give too.
func anywhere(name string, perm command.Permission, action command.Action, sub ...command.Command) command.Command {
	return command.Command{Name: name, Permission: perm, Console: true, Action: action, Sub: sub}
}
