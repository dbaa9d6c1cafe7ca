map:
  rows: |
    ....f.......
    .+..f..#....
    ....f..#..+.
    .......#....
    ..##........
    .....+...f..
rules: { maxRounds: 24, abilities: granted }
crystals: { rate: 0.5 }
units:
  - { at: [0, 0], team: 0, strategy: same, vision: 4, energy: 90, name: Ada, abilities: [split, rewind, ward] }
  - { at: [0, 4], team: 0, strategy: same, vision: 3 }
  - { at: [1, 3], team: 0, vision: 2 }
  - { at: [11, 5], team: 1, strategy: same, vision: 4, energy: 90, abilities: [split, rewind] }
  - { at: [11, 0], team: 1, strategy: same }
spawners:
  - { at: [9, 0], delay: 4, count: 2, unit: { team: 1, strategy: same, vision: 2, hp: 30 } }
