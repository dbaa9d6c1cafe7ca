# An army with enemies on all four sides, some 8,500 pawns in all: no direction can be ruled out of a search.
name: Surrounded
map: { width: 270, height: 270 }
rules: { maxRounds: 200 }
units:
  - { rect: { from: [65, 65], to: [203, 203], step: 2 }, team: 0 }
  - { rect: { from: [30, 30], to: [238, 42], step: 2 }, team: 1 }
  - { rect: { from: [30, 226], to: [238, 238], step: 2 }, team: 1 }
  - { rect: { from: [20, 44], to: [42, 224], step: 2 }, team: 1 }
  - { rect: { from: [226, 44], to: [248, 224], step: 2 }, team: 1 }
