# Your own moves and partners. They are added to the built-in ones, which moves.example.yml lists.
# An entry with a built-in id replaces that one. To try the example, delete the # and the space before each of its lines.
version: 1

# moves:
#   - {id: hat_trick, name: Hat Trick, category: clever, base: 30, follow-ups: [moon_howl], icon: stick, particle: enchant}
# partners:
#   - id: conjurer
#     name: Conjurer
#     entity: rabbit
#     icon: carrot
#     stats: {clever: 200, cute: 90}
#     moves: [hat_trick, moon_howl, tail_wag, scent_trail]
