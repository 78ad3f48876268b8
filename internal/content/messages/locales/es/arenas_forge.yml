game.simon.arena-hint: "Mira y golpéalos en el mismo orden"
game.simon.arena-wrong: "¡Ese no!"
game.sigil.arena-hint: "Mira y haz clic en las piedras en orden"
game.wave.arena-hint: "Salta cuando la ola llegue a la línea dorada"
