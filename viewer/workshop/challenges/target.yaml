name: Target Practice
map: { width: 11, height: 9 }
rules: { maxRounds: 30 }
teams: [My bot, Target]
units:
  - { at: [1, 6], team: 0 }
  # It sees nothing, so it never moves.
  - { at: [9, 2], team: Target, icon: 靶, hp: 60, vision: 0 }
