# The menu of a player's progress.
help.you: "Abre tu compañero, tienda, medallas y más"
item.you: "&b&lTú: {contents} &7(clic derecho)"
you.title: "Tú"
you.has-partner: "Compañero y marcas"
you.has-partner-shop: "Compañero y tienda"
you.has-partner-medals: "Compañero y medallas"
you.has-partner-shop-medals: "Compañero y tienda"
