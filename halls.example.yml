# yaml-language-server: $schema=halls.schema.json
#
# Every key is optional, and docs/admin/config.md lists them all. To use a line that starts with #, delete the # and
# one space. After a change, run `contesthall check`, then /hall reload.
version: 1

server:
  listen: 127.0.0.1:25565   # this machine only; 0.0.0.0:25565 lets others join, with their Minecraft accounts
  admins: []                # such as [Steve, Alex]
  motd: "&6&lContest Hall\n&7Contests and minigames"
  time-zone: UTC            # whose midnight starts a new day, such as Europe/Madrid

halls:
  # The classic contest: five categories, four contestants, four rounds, and bots in the free places.
  main:
    display-name: Main Hall
    # schematic: myhall.schem     # your own build, beside this file
    # minigames:
    #   playlist: [my_song]       # for the rhythm game: .nbs or MIDI files in music/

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
      magic: {related: [clever, beauty], colour: purple}
    rounds: 3
    minigames:
      score-weight: 0.5
      category-mapping: {magic: sigil}

# web:
#   listen: 127.0.0.1:8080    # a page with leaderboards and replays
