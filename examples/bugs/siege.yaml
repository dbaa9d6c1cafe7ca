name: Siege
description: Archers follow their pikes against a garrison.
map: { width: 26, height: 15 }
rules: { maxRounds: 300 }
teams: [{ name: Besiegers }, { name: Garrison }]
units:
  - { line: { from: [1, 2], to: [1, 12] }, team: Besiegers, strategy: archer, hp: 60, atk: 40, range: 3 }
  - { line: { from: [3, 1], to: [3, 13] }, team: Besiegers, icon: 枪, hp: 120 }
  - { diamond: { center: [21, 7], radius: 3 }, team: Garrison, icon: 兵 }
