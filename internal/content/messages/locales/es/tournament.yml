# Torneos.
points.entry-tournament: "&a{points} &fTorneo: {note} &8{when} {zone}"
discord.tournament: "Resultados del torneo **{tournament}**"
discord.entrant: "{place}\\. **{player}**"
