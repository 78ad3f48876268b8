game.simon.arena-hint: "Mira cómo se encienden y golpéalos en el mismo orden"
game.simon.arena-wrong: "¡Ese no!"
game.sigil.arena-hint: "Mira brillar seis piedras y haz clic en el mismo orden"
game.wave.arena-hint: "Salta cuando el creeper y la ola lleguen a tu franja dorada"
