name: Round the Wall
map:
  rows: # . plain   f forest   # mountain
    - "......f......"
    - "..ff.fff....."
    - "...####..#..."
    - "......#..#..."
    - "......#..#..."
    - "......#..#..."
    - "...####..#..."
    - ".........#.f."
    - ".ff......#ff."
rules: { maxRounds: 40 }
teams: [My bot, Target]
units:
  - { at: [1, 4], team: 0 }
  - { at: [11, 4], team: Target, icon: 靶, hp: 60, vision: 0 }
