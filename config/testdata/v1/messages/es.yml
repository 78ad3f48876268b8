contest:
  won: "&6¡{player} gana!"
