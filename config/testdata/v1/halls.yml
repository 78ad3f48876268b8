# Version 1 of the format. Every later release must read this folder with the same result.
version: 1
server:
  listen: 0.0.0.0:25570
  auth: velocity
  max-players: 200
  connections-per-address: 5
  admins: [Steve, 069A79F444E94726A5BEFCA90E38AAF5]
  vips: [Alex]
  allow-list: {enabled: true, names: [Steve, Alex]}
  motd: "&6Café Contests\n&7Come in"
  icon: none
  language: es
  velocity-secret-file: sample.secret
  hub: survival
  session-server: http://127.0.0.1:9001
  watch: true
  log: {level: debug, format: json}
storage:
  url: postgres://halls@127.0.0.1/halls?sslmode=disable
  replay-retention: 30d
web:
  listen: 127.0.0.1:8080
rewards:
  rcon: {address: "127.0.0.1:25575", password-file: sample.secret}
  webhook: {url: "http://127.0.0.1:9002/results", secret-file: sample.secret}
  discord: {url: "http://127.0.0.1:9003/api/webhooks/1/sample"}
games:
  enabled: true
  vip-multiplier: 2
  skill-band: 4
  activities: {digging: whack}
  wave: {enabled: false}
  merge:
    points: 25
    daily-wins: 3
    vip-only: true
    shortest-game: 20000
    target: 512
    rewards:
      - commands: ["eco give {player} {points}"]
lobby:
  music: none
  volume: 0.3
  schematic: builds/lobby.schem
  positions:
    spawn: [8.5, 1, 8.5, 180]
    booths: ["1 1 1", "3 1 1 90"]
halls:
  grand:
    display-name: "&6Grand Hall"
    categories: [cool, digging, magic]
    custom-categories:
      magic: {display-name: Magic Show, related: [clever], colour: light_blue}
    contestants: {min: 3, max: 6}
    copies: 2
    rounds: 5
    phases: {registration: 45s, introduction: 8s, presentation: 12s, move-selection: 15s, turn: 2500, game-vote: 7s, game-results: 4s, judging: 18s, results: 9s}
    appeal: {combo: 2.5, jam: 0.3, crowd-bonus: 0.15}
    bots: {enabled: true, fill-empty-slots: false, difficulty: hard}
    minigames:
      selection-mode: sequential
      score-weight: 0.6
      allow-skip: false
      skip-penalty: 0.25
      skill-band: 1
      pool: [wave, whack]
      category-mapping: {magic: steady}
      rhythm: {nbs-file: my song.nbs, difficulty: hard, note-speed: 1.5, perfect-window: 80}
      timing:
        perfect-window: {start: 7, end: 9}
    music: {volume: 0.4, registration: lobby, introduction: none, judging: cute, results: tough, appeal: {magic: spells.nbs}}
    points: [50, 25]
    rewards:
      - places: [1]
        ranks: [hyper, master]
        commands: ["give {player} diamond 1"]
        webhook: true
        discord: true
    schematic: builds/grand.schem
    positions:
      stage: 10.5 2 4.5 0
      seats: [[1, 1, 12, 180], [2, 1, 12, 180]]
  annex:
