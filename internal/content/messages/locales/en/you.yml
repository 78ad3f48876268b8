# The menu of a player's progress.
help.you: "Open your medals, scores and more"
item.you: "&b&lYou: medals, scores and more &7(right-click)"
you.title: "You"
you.partner: "&d&lMy partner"
you.partner-lore: "&7Choose who goes on stage with you"
you.stats: "&b&lMy ribbons and scores"
you.stats-lore: "&7Click to list them in chat"
