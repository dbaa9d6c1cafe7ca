# A match of a few rounds, so that a batch's own costs show.
name: Tiny
map: { width: 7, height: 3 }
units:
  - { at: [0, 1], team: 0, hp: 36 }
  - { at: [6, 1], team: 1, hp: 36 }
