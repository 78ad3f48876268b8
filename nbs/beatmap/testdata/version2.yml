# A rhythm chart. Edit it freely: it is played instead of a generated one.
# ms counts from tick 0 of the song, at the song's own tempo. Lane 0 is the leftmost.
# Keep notes 100 ms apart, and 200 ms in one lane or on opposite keys (A/D, W/S).
# hold is how long the key stays down: 300 ms or more, ending 150 ms before the next note.
# start is the ms at which the short cut begins.
version: 2
# This only tells an edited chart from a generated one. Leave it as it is.
checksum: "78440550"
lanes: 3
start: 444
notes:
  - {ms: 0, lane: 0}
  - {ms: 444, lane: 1}
  - {ms: 889, lane: 2, hold: 600}
