# Scheduled events, and /event.
help.event: "List the events that are coming up"
help.event.join: "Sign up for an event, to be taken in when it opens"
help.event.leave: "Take back your sign-up"

unknown.event: "&cThere is no event \"{word}\"."
event.none: "&7No event is planned."
event.coming: "&6★ &f{event} &6opens in &f{left} &8({time} {zone})"
event.open: "&6★ &f{event} &6is open now!"
event.you-are-in: " &aYou are signed up."
event.signed-up: "&aYou are signed up for &f{event}&a. Be here in {left}, and you will be taken in."
event.left: "&7You are not signed up for &f{event}&7."
event.taken-in: "&6★ &f{event} &6is open, and you signed up. In you go!"
event.not-here: "&f{event} &eis not being held on this server this time. Sorry!"
event.button-join: "&a&l[Join]"
event.button-leave: "&7[Leave]"

discord.event-coming: "**{event}** opens {relative}, on {time}."
discord.event-open: "**{event}** opened {relative}. To join, type `{command}` in the game."
