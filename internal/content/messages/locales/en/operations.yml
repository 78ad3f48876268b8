# Opening and closing halls, marking positions, sending players, and announcements.

help.contest.send: "Put a player into a contest"
help.hall.open: "Let players enter a hall"
help.hall.close: "Take no more entries in a hall"
help.hall.visit: "Walk around an empty copy of a hall"
help.hall.mark: "Write where you stand into the config"

contest.hall-closed: "&c{hall} is closed for now."
contest.all-closed: "&cEvery hall is closed for now. Please try again later."
contest-menu.closed: "&c&lClosed for now"
button.end-now: "&c[End now]"

hall.opened: "&a{hall} is open."
hall.closed: "&e{hall} is closed. Players sent from its queue: {queue}."
hall.still-on: "&7Contests that play on to their end: {count}. /contest cancel {id} ends them with no result."
hall.not-saved: "&cA restart will undo this: {problem}"
hall.is-closed: " &c(closed)"
hall.visiting: "&7You are alone in {hall}. /hall mark sets a position where you stand, and /leave takes you back."
leave.hall: "&7You left the hall."

unknown.position: "&cThere is no position \"{word}\" here."
mark.not-on-foot: "&cLeave the game first, and stand on the spot."
mark.written: "&a{key} is now {position}."
mark.refused: "&cThe config is unchanged: {problem}\n&7You are at &f{position}"

send.offline: "&c{player} is not online."
send.competing: "&c{player} is in a contest already."
send.refused: "&c{player} cannot enter, and would be told: {reason}"
send.notice: "&e{by} has entered you in a contest."
send.done: "&a{player} is on the way to a contest in {id}."
send.queued: "&a{player} is in the queue for {id}."

rewards.state-parked: "waiting for its player"

# These are Discord's Markdown, and take no colours.
discord.win: "**{player}** won {game} and earned {points} points."
discord.contest: "Results of the **{category}** contest ({rank} rank) in {hall}"
discord.person: "{place}\\. **{player}**: {total}"
discord.left: "{place}\\. **{player}** (left): {total}"
discord.bot: "{place}\\. {player} (bot): {total}"
