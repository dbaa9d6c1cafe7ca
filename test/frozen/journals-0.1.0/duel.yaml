name: Duel
map: { width: 7, height: 3 }
teams: [Red, Blue]
units:
  - { at: [0, 1], team: 0, hp: 36, strategy: bot }
  - { at: [6, 1], team: 1, hp: 36 }
