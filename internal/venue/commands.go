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
		inGame("contest", "player.contest", lobby.ContestCommand(),
			inGame("join", "player.contest.join", lobby.JoinCommand()),
			inGame("start", "player.contest.start", match.StartCommand()),
			inGame("move", "player.contest.move", match.MoveCommand()),
			inGame("spectate", "player.contest.spectate", lobby.SpectateCommand()),
			anywhere("list", "player.contest.list", lobby.ListCommand()),
			inGame("addbots", "admin.contest.addbots", match.AddBotsCommand()),
			anywhere("cancel", "admin.contest.cancel", match.CancelCommand())),
		inGame("play", "player.play", lobby.PlayCommand()),
		inGame("leave", "player.leave", lobby.LeaveCommand(),
			inGame("queue", "player.leave.queue", lobby.LeaveQueueCommand())),
		inGame("skip", "player.skip", match.SkipCommand()),
		inGame("vote", "player.vote", match.VoteCommand()),
		inGame("partner", "player.partner", lobby.PartnerCommand()),
		inGame("calibrate", "player.calibrate", lobby.CalibrateCommand()),
		inGame("music", "player.music", lobby.MusicCommand()),
		inGame("points", "player.points", progress.PointsCommand(),
			anywhere("give", "admin.points.give", admin.GiveCommand()),
			anywhere("booster", "admin.points.booster", admin.BoosterCommand())),
		anywhere("stats", "player.stats", progress.StatsCommand()),
		anywhere("top", "player.top", progress.TopCommand()),
		inGame("replay", "player.replay", lobby.ReplayCommand()),
		inGame("hub", "player.hub", lobby.HubCommand()),
		anywhere("help", "player.help", command.Help()),
		inGame("minigame", "admin.minigame", admin.MinigameCommand()),
		{Name: "beatmap", Sub: command.Set{
			anywhere("list", "admin.beatmap.list", admin.BeatmapListCommand()),
			anywhere("generate", "admin.beatmap.generate", admin.BeatmapGenerateCommand()),
			inGame("test", "admin.beatmap.test", admin.BeatmapTestCommand()),
		}},
		{Name: "hall", Sub: command.Set{
			anywhere("list", "admin.hall.list", admin.HallListCommand()),
			anywhere("info", "admin.hall.info", admin.HallInfoCommand()),
			anywhere("reload", "admin.hall.reload", admin.ReloadCommand(options.Reload)),
			inGame("where", "admin.hall.where", admin.WhereCommand()),
		}},
		anywhere("rewards", "admin.rewards", admin.RewardsCommand(),
			anywhere("resend", "admin.rewards.resend", admin.ResendCommand()),
			anywhere("dismiss", "admin.rewards.dismiss", admin.DismissCommand())),
		anywhere("vip", "admin.vip", admin.SwitchCommand(store.VIP)),
		anywhere("allow", "admin.allow", admin.SwitchCommand(store.Allowed)),
		anywhere("op", "admin.op", admin.OpCommand(true)),
		anywhere("deop", "admin.deop", admin.OpCommand(false)),
		anywhere("kick", "admin.kick", admin.KickCommand()),
		anywhere("ban", "admin.ban", admin.BanCommand()),
		anywhere("pardon", "admin.pardon", admin.PardonCommand()),
		anywhere("stop", "admin.stop", admin.StopCommand(options.Stop)),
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
