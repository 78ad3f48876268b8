# Opening and closing halls, marking positions, sending players, and announcements.

help.contest.send: "Inscribe a un jugador en un concurso"
help.hall.open: "Deja entrar a los jugadores en una sala"
help.hall.close: "Cierra las inscripciones de una sala"
help.hall.visit: "Recorre una copia vacía de una sala"
help.hall.mark: "Guarda tu posición en la configuración"

contest.hall-closed: "&cPor ahora no se puede entrar en {hall}."
contest.all-closed: "&cTodas las salas están cerradas por ahora. Vuelve a intentarlo más tarde."
contest-menu.closed: "&c&lCerrado por ahora"
button.end-now: "&c[Terminar ya]"

hall.opened: "&aYa se puede entrar en {hall}."
hall.closed: "&eYa no se puede entrar en {hall}. Jugadores retirados de su cola: {queue}."
hall.still-on: "&7Concursos que siguen hasta el final: {count}. /contest cancel {id} los termina sin resultado."
hall.not-saved: "&cEsto se perderá al reiniciar: {problem}"
hall.is-closed: " &c(cerrada)"
hall.visiting: "&7Estás a solas en {hall}. /hall mark fija una posición donde estés, y /leave te lleva de vuelta."
leave.hall: "&7Has salido de la sala."

unknown.position: "&cAquí no hay ninguna posición \"{word}\"."
mark.not-on-foot: "&cSal primero del juego y colócate en el sitio."
mark.written: "&a{key} es ahora {position}."
mark.refused: "&cLa configuración no ha cambiado: {problem}\n&7Estás en &f{position}"

send.offline: "&c{player} no está en línea."
send.competing: "&c{player} ya está en un concurso."
send.refused: "&c{player} no puede entrar, y leería: {reason}"
send.notice: "&e{by} te ha inscrito en un concurso."
send.done: "&a{player} va de camino a un concurso en {id}."
send.queued: "&a{player} está en la cola de {id}."

rewards.state-parked: "a la espera de su jugador"

discord.win: "**{player}** ha ganado en {game} y se lleva {points} puntos."
discord.contest: "Resultados del concurso de **{category}** (rango {rank}) en {hall}"
discord.person: "{place}\\. **{player}**: {total}"
discord.left: "{place}\\. **{player}** (se fue): {total}"
discord.bot: "{place}\\. {player} (bot): {total}"
