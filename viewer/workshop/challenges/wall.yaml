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
teams: [You, Target]
units:
  - { at: [1, 4], team: You }
  - { at: [11, 4], team: Target, icon: 靶, hp: 60, vision: 0 }
