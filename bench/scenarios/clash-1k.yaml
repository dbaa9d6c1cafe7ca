# Two blocks of default pawns, 1,024 in all. The same match as the native baseline's `clash index 1024`.
name: Clash 1k
map: { width: 104, height: 84 }
rules: { maxRounds: 200 }
units:
  - { rect: { from: [10, 10], to: [40, 72], step: 2 }, team: 0 }
  - { rect: { from: [63, 10], to: [93, 72], step: 2 }, team: 1 }
