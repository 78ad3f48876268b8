# A rhythm chart. Edit it freely: it is played instead of a generated one.
# ms counts from tick 0 of the song, at the song's own tempo. Lane 0 is the leftmost.
# Keep notes 100 ms apart, and 200 ms in one lane or on opposite keys (A/D, W/S).
version: 1
lanes: 3
notes:
  - {ms: 0, lane: 0}
  - {ms: 444, lane: 1}
  - {ms: 889, lane: 2}
# This only tells an edited chart from a generated one. Leave it as it is.
checksum: "edeff95f"
