# Moves and partners. To add your own, write a file of this shape; an entry with an id that is already here replaces it.
version: 1

# id          lower case, with underscores
# category    earns 10 more in a contest of that category, and 4 more in a related one; it also picks the move's judge
# base        0 to 100; about 30 is fair, and a little less for a jam
# follow-ups  moves that count double in the round after this one
# jam         true steals two fifths of what the previous performer just earned
# guard       true turns the next performer's jam back on them
# icon        a Minecraft item
# particle    note, crit, happy_villager, flame, end_rod, firework, cloud, heart, enchant or totem_of_undying
moves:
  # Wolf
  - id: moon_howl
    name: Moon Howl
    category: cool
    base: 31
    follow-ups: [scent_trail, thunder_growl]
    icon: echo_shard
    particle: note
  - id: tail_wag
    name: Tail Wag
    category: cute
    base: 32
    follow-ups: [moon_howl]
    icon: bone
    particle: heart
  - id: scent_trail
    name: Scent Trail
    category: clever
    base: 28
    follow-ups: [thunder_growl]
    guard: true
    icon: compass
    particle: enchant
  - id: thunder_growl
    name: Thunder Growl
    category: tough
    base: 26
    follow-ups: [tail_wag]
    jam: true
    icon: lightning_rod
    particle: crit

  # Cat
  - id: shadow_pounce
    name: Shadow Pounce
    category: cool
    base: 28
    follow-ups: [yarn_tangle]
    jam: true
    icon: phantom_membrane
    particle: crit
  - id: velvet_strut
    name: Velvet Strut
    category: beauty
    base: 29
    follow-ups: [yarn_tangle]
    icon: amethyst_shard
    particle: end_rod
  - id: yarn_tangle
    name: Yarn Tangle
    category: cute
    base: 33
    follow-ups: [velvet_strut, box_trick]
    icon: string
    particle: heart
  - id: box_trick
    name: Box Trick
    category: clever
    base: 30
    follow-ups: [shadow_pounce]
    guard: true
    icon: chest
    particle: enchant

  # Fox
  - id: ember_dash
    name: Ember Dash
    category: cool
    base: 34
    follow-ups: [sunset_twirl]
    icon: blaze_powder
    particle: flame
  - id: sunset_twirl
    name: Sunset Twirl
    category: beauty
    base: 34
    follow-ups: [snow_dive]
    icon: orange_tulip
    particle: end_rod
  - id: berry_heist
    name: Berry Heist
    category: clever
    base: 24
    follow-ups: [snow_dive]
    jam: true
    icon: sweet_berries
    particle: happy_villager
  - id: snow_dive
    name: Snow Dive
    category: tough
    base: 30
    follow-ups: [ember_dash, berry_heist]
    guard: true
    icon: snowball
    particle: cloud

  # Rabbit
  - id: petal_skip
    name: Petal Skip
    category: beauty
    base: 32
    follow-ups: [nose_wiggle, hat_trick]
    icon: pink_petals
    particle: happy_villager
  - id: nose_wiggle
    name: Nose Wiggle
    category: cute
    base: 32
    follow-ups: [petal_skip]
    icon: golden_carrot
    particle: heart
  - id: hat_trick
    name: Hat Trick
    category: clever
    base: 31
    follow-ups: [drum_thump]
    guard: true
    icon: leather_helmet
    particle: enchant
  - id: drum_thump
    name: Drum Thump
    category: tough
    base: 29
    follow-ups: [nose_wiggle]
    jam: true
    icon: note_block
    particle: note

  # Panda
  - id: bamboo_spin
    name: Bamboo Spin
    category: cool
    base: 33
    follow-ups: [boulder_tumble]
    icon: bamboo
    particle: firework
  - id: lantern_dance
    name: Lantern Dance
    category: beauty
    base: 34
    follow-ups: [bamboo_spin]
    icon: lantern
    particle: flame
  - id: big_sneeze
    name: Big Sneeze
    category: cute
    base: 30
    follow-ups: [boulder_tumble]
    jam: true
    icon: slime_ball
    particle: cloud
  - id: boulder_tumble
    name: Boulder Tumble
    category: tough
    base: 28
    follow-ups: [lantern_dance, big_sneeze]
    guard: true
    icon: mossy_cobblestone
    particle: crit

  # Goat
  - id: summit_leap
    name: Summit Leap
    category: cool
    base: 34
    follow-ups: [echo_song]
    icon: firework_rocket
    particle: firework
  - id: echo_song
    name: Echo Song
    category: beauty
    base: 32
    follow-ups: [battering_bonk]
    icon: goat_horn
    particle: note
  - id: ledge_walk
    name: Ledge Walk
    category: clever
    base: 28
    follow-ups: [battering_bonk]
    guard: true
    icon: ladder
    particle: enchant
  - id: battering_bonk
    name: Battering Bonk
    category: tough
    base: 30
    follow-ups: [summit_leap, ledge_walk]
    jam: true
    icon: anvil
    particle: crit

  # Sheep
  - id: rainbow_fleece
    name: Rainbow Fleece
    category: beauty
    base: 31
    follow-ups: [sleepy_count, wool_wall]
    icon: magenta_wool
    particle: totem_of_undying
  - id: cloud_cuddle
    name: Cloud Cuddle
    category: cute
    base: 31
    follow-ups: [rainbow_fleece]
    icon: white_wool
    particle: cloud
  - id: sleepy_count
    name: Sleepy Count
    category: clever
    base: 24
    follow-ups: [wool_wall]
    jam: true
    icon: clock
    particle: enchant
  - id: wool_wall
    name: Wool Wall
    category: tough
    base: 29
    follow-ups: [cloud_cuddle]
    guard: true
    icon: shield
    particle: crit

  # Pig
  - id: saddle_stunt
    name: Saddle Stunt
    category: cool
    base: 32
    follow-ups: [truffle_hunt]
    guard: true
    icon: saddle
    particle: firework
  - id: happy_oink
    name: Happy Oink
    category: cute
    base: 30
    follow-ups: [saddle_stunt]
    icon: cake
    particle: heart
  - id: truffle_hunt
    name: Truffle Hunt
    category: clever
    base: 34
    follow-ups: [mud_splash]
    icon: brown_mushroom
    particle: happy_villager
  - id: mud_splash
    name: Mud Splash
    category: tough
    base: 28
    follow-ups: [happy_oink]
    jam: true
    icon: mud
    particle: cloud

  # Chicken
  - id: dawn_fanfare
    name: Dawn Fanfare
    category: cool
    base: 30
    follow-ups: [chick_parade]
    jam: true
    icon: bell
    particle: note
  - id: plume_waltz
    name: Plume Waltz
    category: beauty
    base: 32
    follow-ups: [dawn_fanfare]
    icon: feather
    particle: end_rod
  - id: chick_parade
    name: Chick Parade
    category: cute
    base: 34
    follow-ups: [plume_waltz, egg_juggle]
    icon: wheat_seeds
    particle: heart
  - id: egg_juggle
    name: Egg Juggle
    category: clever
    base: 28
    follow-ups: [chick_parade]
    guard: true
    icon: egg
    particle: happy_villager

  # Llama
  - id: cool_stare
    name: Cool Stare
    category: cool
    base: 24
    follow-ups: [carpet_gala, fluffy_hum]
    jam: true
    icon: spyglass
    particle: crit
  - id: carpet_gala
    name: Carpet Gala
    category: beauty
    base: 29
    follow-ups: [cool_stare]
    icon: red_carpet
    particle: totem_of_undying
  - id: fluffy_hum
    name: Fluffy Hum
    category: cute
    base: 33
    follow-ups: [caravan_march]
    icon: jukebox
    particle: note
  - id: caravan_march
    name: Caravan March
    category: tough
    base: 31
    follow-ups: [cool_stare, fluffy_hum]
    guard: true
    icon: barrel
    particle: flame

# entity  a Minecraft animal
# stats   0 to 255 by category. Each turn earns a thirtieth of the contest's stat, and half that of related ones.
#         Four moves cannot cover five categories, so each of these partners has a gift for the one that its moves miss.
# moves   exactly four
# learns  up to four, at 1, 3, 6 and 10 ribbons. Each can take the place, and the combos, of the move of its category.
partners:
  - id: wolf
    name: Wolf
    entity: wolf
    icon: bone
    stats: {cool: 95, beauty: 225, cute: 80, clever: 80, tough: 100}
    moves: [moon_howl, tail_wag, scent_trail, thunder_growl]
    learns: [box_trick, mud_splash, big_sneeze]
  - id: cat
    name: Cat
    entity: cat
    icon: cod
    stats: {cool: 80, beauty: 25, cute: 40, clever: 45, tough: 255}
    moves: [shadow_pounce, velvet_strut, yarn_tangle, box_trick]
    learns: [dawn_fanfare, rainbow_fleece, big_sneeze]
  - id: fox
    name: Fox
    entity: fox
    icon: sweet_berries
    stats: {cool: 90, beauty: 45, cute: 255, clever: 20, tough: 55}
    moves: [ember_dash, sunset_twirl, berry_heist, snow_dive]
    learns: [caravan_march, saddle_stunt, truffle_hunt]
  - id: rabbit
    name: Rabbit
    entity: rabbit
    icon: carrot
    stats: {cool: 255, beauty: 20, cute: 20, clever: 45, tough: 105}
    moves: [petal_skip, nose_wiggle, hat_trick, drum_thump]
    learns: [sunset_twirl, battering_bonk, big_sneeze]
  - id: panda
    name: Panda
    entity: panda
    icon: bamboo
    stats: {cool: 110, beauty: 20, cute: 145, clever: 175, tough: 40}
    moves: [bamboo_spin, lantern_dance, big_sneeze, boulder_tumble]
    learns: [snow_dive, dawn_fanfare, chick_parade]
  - id: goat
    name: Goat
    entity: goat
    icon: goat_horn
    stats: {cool: 65, beauty: 60, cute: 255, clever: 20, tough: 80}
    moves: [summit_leap, echo_song, ledge_walk, battering_bonk]
    learns: [box_trick, lantern_dance, dawn_fanfare]
  - id: sheep
    name: Sheep
    entity: sheep
    icon: white_wool
    stats: {cool: 255, beauty: 65, cute: 75, clever: 20, tough: 20}
    moves: [rainbow_fleece, cloud_cuddle, sleepy_count, wool_wall]
    learns: [fluffy_hum, caravan_march, petal_skip]
  - id: pig
    name: Pig
    entity: pig
    icon: carrot_on_a_stick
    stats: {cool: 125, beauty: 235, cute: 115, clever: 20, tough: 140}
    moves: [saddle_stunt, happy_oink, truffle_hunt, mud_splash]
    learns: [tail_wag, battering_bonk, hat_trick]
  - id: chicken
    name: Chicken
    entity: chicken
    icon: egg
    stats: {cool: 60, beauty: 85, cute: 45, clever: 20, tough: 255}
    moves: [dawn_fanfare, plume_waltz, chick_parade, egg_juggle]
    learns: [box_trick, sunset_twirl, big_sneeze]
  - id: llama
    name: Llama
    entity: llama
    icon: lead
    stats: {cool: 90, beauty: 40, cute: 95, clever: 190, tough: 70}
    moves: [cool_stare, carpet_gala, fluffy_hum, caravan_march]
    learns: [rainbow_fleece, chick_parade, shadow_pounce]
