# Tournaments.
points.entry-tournament: "&a{points} &ftournament {note} &8{when} {zone}"
discord.tournament: "Results of the tournament **{tournament}**"
discord.entrant: "{place}\\. **{player}**"
