# The menu of a player's progress.
help.you: "Open your partner, shop, medals and more"
item.you: "&b&lYou: {contents} &7(right-click)"
you.title: "You"
you.has-partner: "Partner, scores"
you.has-partner-shop: "Partner, shop"
you.has-partner-medals: "Partner, medals"
you.has-partner-shop-medals: "Partner, shop, medals"
