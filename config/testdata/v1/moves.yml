version: 1
moves:
  - {id: hat_trick, name: Hat Trick, category: magic, base: 28, follow-ups: [moon_howl], jam: true, icon: stick, particle: enchant}
partners:
  - id: conjurer
    name: Conjurer
    entity: rabbit
    icon: carrot
    stats: {magic: 200, cute: 90}
    moves: [hat_trick, moon_howl, tail_wag, scent_trail]
