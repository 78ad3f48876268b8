# Roles, permissions, and the players whom commands name.
target.invalid: "&c\"{word}\" is not a player. Give one name, of up to 16 letters, digits and _, or a UUID."
target.new: "&eBut nobody called {player} has joined yet, so this waits for their first visit."
target.above: "&cYou cannot do that to {player}, who has staff permissions that you lack."
