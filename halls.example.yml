# yaml-language-server: $schema=halls.schema.json
#
# Every key is optional, and docs/admin/config.md lists them all.
# After a change, run `contesthall check`, then /hall reload.
# Indent with spaces. Put "quotes" around text that starts with & or #. Write times as 30s or 500ms.
version: 1

server:
  listen: 127.0.0.1:25565   # this machine only; 0.0.0.0:25565 lets others join
  # address: play.example.org   # what players type to join, for the web page
  auth: auto                # auto, online, offline or velocity; auto is offline on this machine only, else online
  max-players: 1000
  admins: []                # names or UUIDs, such as [Steve, Alex]
  vips: []
  motd: "&6&lContest Hall\n&7Contests and minigames"
  time-zone: UTC            # where midnight resets daily limits and leaderboards, such as Europe/Madrid
  watch: false              # true reloads this file whenever you save it

# Staff. Both roles come with their usual commands; docs/run/staff.md says which, and how to add roles of your own.
roles:
  helper:                   # answers reports and quiets players
    players: []             # or type: /role give Alex helper
    permissions: [contesthall.hall.list, contesthall.hall.info]   # added to the usual ones
  moderator:                # all that a helper may do, and bans
    players: []
    permissions: [contesthall.contest.cancel]   # contesthall.hall.* gives a group; -contesthall.ban takes one away

halls:
  # The classic contest. These are the defaults, so a hall needs only the keys that differ.
  main:
    display-name: Main Hall
    categories: [cool, beauty, cute, clever, tough]
    contestants: {min: 2, max: 4}
    copies: 8               # contests at once; after that, players queue
    rounds: 4
    phases: {registration: 15s, introduction: 3s, presentation: 4s, move-selection: 20s, turn: 2500ms, results: 12s}
    bots: {enabled: true, fill-empty-slots: true, difficulty: by-rank}   # or easy, medium, hard, expert
    points: [30, 20, 10, 5] # by place
    daily-limit: 10         # contests a day that pay a player
    minigames:
      selection-mode: category_based   # or random, sequential, player_choice, disabled
      score-weight: 0.2     # 0 counts for nothing, 0.2 is a fifth of the total, 1 equals the appeal
      allow-skip: true
      skip-penalty: 0.5
      # view: board         # seats this hall's players at flat boards, in place of the games' arenas
      pool: [rhythm, timing, wave, sequence, balance]
      category-mapping: {cool: rhythm, beauty: timing, cute: wave, clever: sequence, tough: balance}
      # Games get harder with each rank. What you set below stays the same at every rank.
      # skill-band: 3       # 0 is strictest, 6 most lenient
      # rhythm: {nbs-file: contest_rhythm.nbs, difficulty: medium}   # any game's settings go under its id; songs go in music/

  # Short contests for a crowd. Players vote for the game, and it is worth half of the total.
  party:
    display-name: "&dParty Hall"
    contestants: {min: 2, max: 6}
    rounds: 2
    phases: {registration: 18s, introduction: 2s, presentation: 3s, move-selection: 15s, turn: 2s, judging: 10s}
    bots: {difficulty: easy}
    minigames:
      selection-mode: player_choice
      score-weight: 1
      allow-skip: false
      pool: [whack, stack, simon, harvest, memory, wave]

  # Categories of its own. An activity such as mining brings its game with it.
  guild:
    display-name: "&6Guild Hall"
    categories: [mining, fishing, cooking, magic]
    custom-categories:
      mining: {related: [tough], colour: gray}
      fishing: {related: [cool], colour: light_blue}
      cooking: {related: [cute], colour: orange}
      magic: {display-name: Magic, related: [clever, beauty], colour: purple}
    rounds: 3
    minigames:
      score-weight: 0.5
      category-mapping: {magic: sigil}
    # rewards:              # needs the rewards section below
    #   - {places: [1], commands: ["give {player} diamond 1"], wait-for-player: true}

games:                      # free play and points
  enabled: true
  whack: {view: arena}      # or board; halls follow this unless they set their own
  merge: {enabled: true, points: 20, daily-wins: 5, vip-only: false, shortest-game: 15s, target: 256}

# shop:
#   items: {legend: {price: 9000}, builder: {type: title, price: 500}}
# web:
#   listen: 127.0.0.1:8080
# rewards:
#   rcon: {address: "127.0.0.1:25575", password-file: rcon.secret}
