name: Outnumbered
map: { width: 13, height: 9 }
rules: { maxRounds: 80 }
teams: [My bot, Raiders]
units:
  - { at: [1, 4], team: 0, hp: 150, atk: 40, range: 4 }
  # The shields come first and hit lightly. The archers behind them hit hard, and fall quickly.
  - { line: { from: [8, 3], to: [8, 5] }, team: Raiders, icon: 盾, hp: 100, atk: 4 }
  - { rect: { from: [11, 2], to: [11, 6], step: 4 }, team: Raiders, icon: 弓, hp: 40, atk: 24, range: 3 }
