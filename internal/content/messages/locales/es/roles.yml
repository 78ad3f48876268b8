# Roles, permisos y los jugadores que nombran los comandos.
target.invalid: "&c\"{word}\" no es un jugador. Escribe un nombre, de hasta 16 letras, cifras y _, o un UUID."
target.new: "&ePero aún no ha entrado nadie llamado {player}, así que esto espera a su primera visita."
target.above: "&cNo puedes hacerle eso a {player}, que tiene permisos de equipo que tú no tienes."
