# Two blocks of default pawns, 10,000 in all. The same match as the native baseline's `clash index 10000`.
name: Clash 10k
map: { width: 240, height: 220 }
rules: { maxRounds: 200 }
units:
  - { rect: { from: [10, 10], to: [108, 208], step: 2 }, team: 0 }
  - { rect: { from: [131, 10], to: [229, 208], step: 2 }, team: 1 }
