# The menu of a player's progress.
help.you: "Open your partner, shop, medals and more"
item.you: "&b&lYou: partner, shop and medals &7(right-click)"
you.title: "You"
