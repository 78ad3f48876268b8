# A roster as version 1 wrote it. Never change this file; the rules tests also work their sums from it.
version: 1
moves:
  - {id: dash, name: Dash, category: cool, base: 30, icon: feather, particle: cloud}
  - {id: brace, name: Brace, category: tough, base: 28, follow-ups: [dash], icon: shield, particle: crit}
  - {id: honk, name: Honk, category: cute, base: 20, jam: true, icon: bell, particle: note}
  - {id: pose, name: Pose, category: beauty, base: 32, icon: poppy, particle: heart}
partners:
  - id: cow
    name: Cow
    entity: cow
    icon: wheat
    stats: {cool: 200, beauty: 0, cute: 40, clever: 80, tough: 100}
    moves: [dash, brace, honk, pose]
