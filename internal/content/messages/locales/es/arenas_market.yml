game.fishing.scare: "¡Aún no! No te muevas..."
game.fishing.scared: "¡Lo espantaste!"
game.spot.round: "Hoyo {round}/{rounds}"
