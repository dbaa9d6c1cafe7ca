# All seven heroes. They see only what is near, so they scout, gather crystals and heal between fights.
name: Grand Contest
description: Seven algorithms hunt each other through forests and mountain passes, round a walled spring.
map:
  rows: # . plain   f forest   # mountain   + spring
    - "###fff.......fff.......fff###"
    - "##fff.........f.........fff##"
    - "#fff.....................fff#"
    - "fff.....##.........##.....fff"
    - "ff.....###f.......f###.....ff"
    - "f......##ff.......ff##......f"
    - ".....+..f...........f..+....."
    - "...........##...##..........."
    - ".........f###...###f........."
    - "..##.....f##.....##f.....##.."
    - "..###f...##.......##...f###.."
    - "...#ff.................ff#..."
    - "....f.........+.........f...."
    - "............................."
    - ".........##.......##........."
    - "ff.......f##.....##f.......ff"
    - "fff......ff##...##ff......fff"
    - "f#f........#f...f#........f#f"
    - ".##...+...............+...##."
    - "..#.......................#.."
    - "........ff.........ff........"
    - "f......f##f.......f##f......f"
    - "ff......##.........##......ff"
    - "#ff.......................ff#"
    - "##fff.........+.........fff##"
rules: { turns: simultaneous, moves: 8, maxRounds: 1500, springHeal: 6 }
crystals: { rate: 0.4, max: 10, energy: 10, atk: 2, vision: 1, unlock: 3 }
teams:
  - { name: Blinker }
  - { name: Prophet }
  - { name: Tracker }
  - { name: Chaos }
  - { name: Splitter }
  - { name: Thief }
  - { name: Annealer }
# Stats differ so that each hero can win: a split, for one, halves atk and def.
# The thief has energy for two rewinds.
units:
  - { at: [14, 2], team: 0, strategy: blinker, hp: 200, vision: 6 }
  - { at: [24, 5], team: 1, strategy: prophet, hp: 200, vision: 6 }
  - { at: [27, 13], team: 2, strategy: tracker, hp: 200, vision: 6, def: 28 }
  - { at: [23, 22], team: 3, strategy: chaos, hp: 200, vision: 6 }
  - { at: [5, 22], team: 4, strategy: splitter, hp: 200, vision: 6, atk: 30, def: 40 }
  - { at: [1, 13], team: 5, strategy: thief, hp: 200, vision: 6, energy: 60 }
  - { at: [4, 5], team: 6, strategy: annealer, hp: 200, vision: 6, def: 30 }
