# Machine-translated.
game.beat.arena-hint: "Haz clic cuando cada monstruo cruce la línea dorada"
game.harvest.arena-hint: "Haz un clic en cada cultivo antes de que se encoja"
game.recipe.arena-hint: "En la cinta, haz clic en lo que pide el panel dorado"
game.recipe.smoking: "Espera a que se vaya el humo..."
game.patience.arena-hint: "Haz un clic cada vez que el lobo se siente en lo verde"
game.patience.arena-wait: "Espera a que se siente..."
game.patience.arena-offer: "¡Ahora! ¡Haz clic!"
