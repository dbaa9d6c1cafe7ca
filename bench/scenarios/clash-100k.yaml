# Two blocks of default pawns, 102,400 in all. The same match as the native baseline's `clash index 102400`.
name: Clash 100k
map: { width: 680, height: 660 }
rules: { maxRounds: 200 }
units:
  - { rect: { from: [10, 10], to: [328, 648], step: 2 }, team: 0 }
  - { rect: { from: [351, 10], to: [669, 648], step: 2 }, team: 1 }
