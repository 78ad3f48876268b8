package venue

import (
	"maps"
	"slices"

	"github.com/contesthall/contesthall/internal/storage/store"
	"github.com/contesthall/contesthall/internal/venue/admin"
	"github.com/contesthall/contesthall/internal/venue/command"
	"github.com/contesthall/contesthall/internal/venue/cups"
	"github.com/contesthall/contesthall/internal/venue/daily"
	"github.com/contesthall/contesthall/internal/venue/ghosts"
	"github.com/contesthall/contesthall/internal/venue/jukebox"
	"github.com/contesthall/contesthall/internal/venue/lobby"
	"github.com/contesthall/contesthall/internal/venue/match"
	"github.com/contesthall/contesthall/internal/venue/matchmaking"
	"github.com/contesthall/contesthall/internal/venue/moderation"
	"github.com/contesthall/contesthall/internal/venue/partner"
	"github.com/contesthall/contesthall/internal/venue/progress"
	"github.com/contesthall/contesthall/internal/venue/review"
	"github.com/contesthall/contesthall/internal/venue/room"
	"github.com/contesthall/contesthall/internal/venue/season"
	"github.com/contesthall/contesthall/internal/venue/shop"
	"github.com/contesthall/contesthall/internal/venue/tournament"
	"github.com/contesthall/contesthall/internal/venue/you"
)

// Who has a permission unless the config says otherwise. Moderators inherit from helpers.
const (
	everyone   = room.PlayerRole
	vips       = room.VIPRole
	helpers    = room.HelperRole
	moderators = room.ModeratorRole
	admins     = room.AdminRole
)

// otherPermissions declares those that are not a command's. The message permission.REST says what each allows, where
// REST is its name after "contesthall.".
func otherPermissions() room.Defaults {
	return room.Defaults{
		room.PlayVIPGames: vips, room.EarnAsVIP: vips, room.JoinWhenFull: helpers, room.JoinUnlisted: helpers,
		room.WatchPrivate:       helpers,
		moderation.HearsReports: helpers,
		moderation.Unlimited:    helpers,
		moderation.Unignorable:  helpers,
		seeAlerts:               admins,
	}
}

// Permissions lists all of the server's own.
func Permissions() room.Defaults {
	all := commands(Options{}).Defaults()
	maps.Copy(all, otherPermissions())
	return all
}

// PermissionNames is Permissions for checking a config, sorted.
func PermissionNames() (names []string) {
	for _, permission := range slices.Sorted(maps.Keys(Permissions())) {
		names = append(names, string(permission))
	}
	return names
}

// CommandSubject reads the lines of the staff log, for erasing a player.
func CommandSubject() store.CommandSubject { return commands(Options{}).Subject }

// commands declares every command, in the order of /help. Each one's arguments are declared beside its action.
func commands(options Options) command.Set {
	return command.Set{
		inGame("contest", "contesthall.contest", everyone, matchmaking.ContestCommand(),
			inGame("join", room.EnterContests, everyone, matchmaking.JoinCommand()),
			inGame("start", "contesthall.contest.start", everyone, match.StartCommand()),
			inGame("move", "contesthall.contest.move", everyone, match.MoveCommand()),
			inGame("cheer", "contesthall.contest.cheer", everyone, match.CheerCommand()),
			inGame("spectate", room.WatchContests, everyone, matchmaking.SpectateCommand()),
			anywhere("list", "contesthall.contest.list", everyone, matchmaking.ListCommand()),
			inGame("addbots", "contesthall.contest.addbots", admins, match.AddBotsCommand()),
			anywhere("send", "contesthall.contest.send", admins, matchmaking.SendCommand()),
			anywhere("cancel", "contesthall.contest.cancel", admins, admin.CancelCommand())),
		inGame("party", "contesthall.party", everyone, options.parties.MenuCommand(friendsEntries(options)),
			inGame("invite", "contesthall.party.invite", everyone, options.parties.InviteCommand()),
			inGame("accept", "contesthall.party.accept", everyone, options.invitations.AcceptCommand("party")),
			inGame("decline", "contesthall.party.decline", everyone, options.invitations.DeclineCommand("party")),
			inGame("chat", "contesthall.party.chat", everyone, options.parties.ChatCommand()),
			inGame("list", "contesthall.party.list", everyone, options.parties.ListCommand()),
			inGame("private", "contesthall.party.private", everyone, options.parties.PrivateCommand()),
			inGame("leader", "contesthall.party.leader", everyone, options.parties.LeaderCommand()),
			inGame("kick", "contesthall.party.kick", everyone, options.parties.KickCommand()),
			inGame("leave", "contesthall.party.leave", everyone, options.parties.LeaveCommand())),
		inGame("cup", cups.Permission, everyone, options.cups.CupCommand(),
			inGame("leave", "contesthall.cup.leave", everyone, options.cups.LeaveCommand())),
		inGame("duel", "contesthall.duel", everyone, options.duels.DuelCommand(),
			inGame("accept", "contesthall.duel.accept", everyone, options.invitations.AcceptCommand("duel")),
			inGame("decline", "contesthall.duel.decline", everyone, options.invitations.DeclineCommand("duel")),
			inGame("rematch", "contesthall.duel.rematch", everyone, options.duels.RematchCommand())),
		inGame("play", room.PlayGames, everyone, lobby.PlayCommand(gamesEntries())),
		inGame("songs", "contesthall.songs", everyone, lobby.SongsCommand()).Or("jukebox"),
		tournamentCommands(options.tournaments),
		inGame("leave", "contesthall.leave", everyone, lobby.LeaveCommand(options.cups.Withdraw),
			inGame("queue", "contesthall.leave.queue", everyone, lobby.LeaveQueueCommand())),
		inGame("skip", "contesthall.skip", everyone, match.SkipCommand()),
		inGame("vote", "contesthall.vote", everyone, match.VoteCommand()),
		inGame("partner", "contesthall.partner", everyone, partner.Command(),
			inGame("name", "contesthall.partner.name", everyone, partner.NameCommand(options.moderator.MayName)),
			inGame("unname", "contesthall.partner.unname", everyone, partner.UnnameCommand()),
			anywhere("clearnames", "contesthall.partner.clearnames", helpers, partner.ClearNamesCommand())),
		inGame("calibrate", "contesthall.calibrate", everyone, lobby.CalibrateCommand()),
		inGame("scrollspeed", "contesthall.scrollspeed", everyone, jukebox.SpeedCommand()),
		inGame("music", "contesthall.music", everyone, lobby.MusicCommand()),
		inGame("view", "contesthall.view", everyone, lobby.ViewCommand()),
		inGame("points", "contesthall.points", everyone, progress.PointsCommand(),
			anywhere("give", "contesthall.points.give", admins, admin.GiveCommand()),
			anywhere("booster", "contesthall.points.booster", admins, admin.BoosterCommand())),
		inGame("you", "contesthall.you", everyone, you.MenuCommand(youEntries())),
		inGame("shop", shop.Permission, everyone, shop.Command()),
		inGame("medals", "contesthall.medals", everyone, you.MedalsCommand()),
		anywhere("stats", "contesthall.stats", everyone, progress.StatsCommand()),
		anywhere("top", "contesthall.top", everyone, progress.TopCommand()),
		inGame("daily", "contesthall.daily", everyone, options.daily.MenuCommand(),
			inGame("play", daily.Permission, everyone, options.daily.PlayCommand()),
			anywhere("top", "contesthall.daily.top", everyone, daily.TopCommand())),
		anywhere("season", "contesthall.season", everyone, season.Command(),
			anywhere("winners", "contesthall.season.winners", everyone, season.WinnersCommand())).Or("seasons"),
		inGame("replay", "contesthall.replay", everyone, lobby.ReplayCommand()),
		inGame("race", room.RaceGhosts, everyone, ghosts.RaceCommand()).Or("ghost"),
		inGame("watch", room.WatchGames, everyone, lobby.WatchCommand()),
		anywhere("event", "contesthall.event", everyone, options.schedules.ListCommand(),
			inGame("join", "contesthall.event.join", everyone, options.schedules.JoinCommand()),
			inGame("leave", "contesthall.event.leave", everyone, options.schedules.LeaveCommand())).Or("events"),
		inGame("hub", "contesthall.hub", everyone, lobby.HubCommand()),
		anywhere("list", "contesthall.list", everyone, moderation.ListCommand()),
		anywhere("msg", "contesthall.msg", everyone, options.moderator.MessageCommand()).
			Or("tell", "w", "whisper", "m", "pm"),
		inGame("reply", "contesthall.reply", everyone, options.moderator.ReplyCommand()).Or("r"),
		inGame("ignore", "contesthall.ignore", everyone, moderation.IgnoreCommand()),
		inGame("report", "contesthall.report", everyone, options.moderator.ReportCommand()),
		anywhere("help", "contesthall.help", everyone, command.Help()),
		inGame("minigame", "contesthall.minigame", admins, admin.MinigameCommand()),
		{Name: "beatmap", Sub: command.Set{
			anywhere("list", "contesthall.beatmap.list", admins, admin.BeatmapListCommand()),
			anywhere("generate", "contesthall.beatmap.generate", admins, admin.BeatmapGenerateCommand()),
			inGame("test", "contesthall.beatmap.test", admins, admin.BeatmapTestCommand()),
		}},
		{Name: "hall", Sub: command.Set{
			anywhere("list", "contesthall.hall.list", admins, admin.HallListCommand()),
			anywhere("info", "contesthall.hall.info", admins, admin.HallInfoCommand()),
			anywhere("reload", room.Reload, admins, admin.ReloadCommand(options.Reload)),
			anywhere("open", "contesthall.hall.open", admins, admin.OpenCommand(true, options.SaveOverrides)),
			anywhere("close", "contesthall.hall.close", admins, admin.OpenCommand(false, options.SaveOverrides)),
			inGame("visit", "contesthall.hall.visit", admins, admin.VisitCommand()),
			inGame("where", "contesthall.hall.where", admins, admin.WhereCommand()),
			inGame("mark", "contesthall.hall.mark", admins, admin.MarkCommand(options.Mark)),
		}},
		anywhere("review", review.MayList, helpers, review.ListCommand(),
			anywhere("held", "contesthall.review.held", helpers, review.HeldCommand()),
			anywhere("player", "contesthall.review.player", helpers, review.PlayerCommand()),
			anywhere("approve", review.MayApprove, moderators, review.RunCommand(store.Approve)),
			anywhere("void", review.MayVoid, moderators, review.RunCommand(store.Void)),
			anywhere("restore", review.MayRestore, moderators, review.RunCommand(store.Reinstate)),
			anywhere("voidall", "contesthall.review.voidall", moderators, review.AllCommand(store.Void)),
			anywhere("restoreall", "contesthall.review.restoreall", moderators, review.AllCommand(store.Reinstate))),
		anywhere("rewards", "contesthall.rewards", admins, admin.RewardsCommand(),
			anywhere("resend", "contesthall.rewards.resend", admins, admin.ResendCommand()),
			anywhere("refund", "contesthall.rewards.refund", admins, admin.RefundCommand()),
			anywhere("dismiss", "contesthall.rewards.dismiss", admins, admin.DismissCommand())),
		{Name: "role", Sub: command.Set{
			anywhere("list", "contesthall.role.list", moderators, admin.RoleListCommand()),
			anywhere("info", "contesthall.role.info", moderators, admin.RoleInfoCommand()),
			anywhere("give", "contesthall.role.give", admins, admin.RoleCommand(true)),
			anywhere("take", "contesthall.role.take", admins, admin.RoleCommand(false)),
		}},
		anywhere("vip", "contesthall.vip", admins, admin.VIPCommand()),
		anywhere("allow", "contesthall.allow", admins, admin.AllowCommand()),
		anywhere("op", "contesthall.op", admins, admin.OpCommand(true)),
		anywhere("deop", "contesthall.deop", admins, admin.OpCommand(false)),
		anywhere("reports", "contesthall.reports", helpers, moderation.ReportsCommand(),
			anywhere("close", "contesthall.reports.close", helpers, moderation.CloseReportCommand())),
		anywhere("history", "contesthall.history", helpers, moderation.HistoryCommand()),
		anywhere("warn", "contesthall.warn", helpers, moderation.WarnCommand()),
		anywhere("mute", "contesthall.mute", helpers, moderation.MuteCommand()),
		anywhere("unmute", "contesthall.unmute", helpers, moderation.UnmuteCommand()),
		anywhere("mutelist", "contesthall.mutelist", helpers, moderation.MutelistCommand()),
		anywhere("kick", "contesthall.kick", moderators, moderation.KickCommand()),
		anywhere("ban", "contesthall.ban", moderators, moderation.BanCommand()),
		anywhere("pardon", "contesthall.pardon", moderators, moderation.PardonCommand()).Or("unban"),
		anywhere("banlist", "contesthall.banlist", moderators, moderation.BanlistCommand()),
		anywhere("say", "contesthall.say", moderators, options.moderator.SayCommand()),
		anywhere("stafflog", "contesthall.stafflog", admins, moderation.StaffLogCommand()),
		anywhere("stop", "contesthall.stop", admins, admin.StopCommand(options.Stop)),
	}
}

func tournamentCommands(m *tournament.Manager) command.Command {
	return anywhere("tournament", "contesthall.tournament", everyone, m.MenuCommand(),
		anywhere("list", "contesthall.tournament.list", everyone, m.ListCommand()),
		inGame("join", tournament.MayJoin, everyone, m.JoinCommand()),
		inGame("leave", "contesthall.tournament.leave", everyone, m.LeaveCommand()),
		inGame("next", "contesthall.tournament.next", everyone, m.NextCommand()),
		anywhere("bracket", "contesthall.tournament.bracket", everyone, m.BracketCommand()),
		anywhere("table", "contesthall.tournament.table", everyone, m.TableCommand()),
		inGame("watch", "contesthall.tournament.watch", everyone, m.WatchCommand()),
		anywhere("create", "contesthall.tournament.create", admins, m.CreateCommand()),
		anywhere("start", "contesthall.tournament.start", moderators, m.StartCommand()),
		anywhere("pause", "contesthall.tournament.pause", moderators, m.PauseCommand(true)),
		anywhere("resume", "contesthall.tournament.resume", moderators, m.PauseCommand(false)),
		anywhere("cancel", "contesthall.tournament.cancel", moderators, m.CancelCommand()),
		anywhere("remove", "contesthall.tournament.remove", moderators, m.RemoveCommand()),
		anywhere("correct", "contesthall.tournament.correct", moderators, m.CorrectCommand()))
}

// inGame is a command that needs a player.
func inGame(
	name string, permission room.Permission, role room.Role, action command.Action, sub ...command.Command,
) command.Command {
	return command.Command{Name: name, Permission: permission, Default: role, Action: action, Sub: sub}
}

// anywhere is a command that the console may give too.
func anywhere(
	name string, permission room.Permission, role room.Role, action command.Action, sub ...command.Command,
) command.Command {
	c := inGame(name, permission, role, action, sub...)
	c.Console = true
	return c
}
