# The menu of a player's progress.
help.you: "Abre tu compañero, tienda, medallas y más"
item.you: "&b&lTú: compañero, tienda y medallas &7(clic derecho)"
you.title: "Tú"
