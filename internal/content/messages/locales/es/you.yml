# The menu of a player's progress.
help.you: "Abre tus medallas, marcas y más"
item.you: "&b&lTú: medallas, marcas y más &7(clic derecho)"
you.title: "Tú"
you.partner: "&d&lMi compañero"
you.partner-lore: "&7Elige quién sale contigo al escenario"
you.stats: "&b&lMis cintas y marcas"
you.stats-lore: "&7Haz clic para verlas en el chat"
