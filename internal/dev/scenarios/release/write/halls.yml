version: 1
server:
  auth: offline
  admins: [Root]
web:
  listen: 127.0.0.1:0
games:
  merge: {target: 16, shortest-game: 1s}
halls:
  main:
    display-name: "&6Grand Hall"
    rounds: 2
    phases: &quick
      {introduction: 1s, presentation: 1s, move-selection: 2s, turn: 250ms, game-results: 1s, judging: 2s, results: 1s}
    minigames: {score-weight: 1}
  duel:
    rounds: 1
    bots: off
    phases: *quick
    minigames: {selection-mode: sequential, pool: [rhythm, timing]}
