name: Every key
description: Uses each key of the scenario format.
map:
  rows: |
    ....f.....#.........
    .+..f.....#....f....
    ..........#....f....
    ....................
    ......##............
    ..f...........##..+.
    ..f.................
    ..........#.........
    .....+....#....ff...
    ....................
rules: { turns: simultaneous, order: shuffled, moves: 4, maxRounds: 90, patience: 3, rotate: 0, springHeal: 7 }
crystals: { rate: 0.5, max: 5, energy: 12, atk: 2, vision: 2, unlock: 1 }
teams: [{ name: Red, color: '#d33' }, { name: 蓝, color: teal }]
abilities:
  blink: { reach: 5 }
  mend: { effect: heal, amount: 20, cost: 5, cooldown: 3, reach: 1 }
  rage: { effect: buff, stat: atk, amount: 10, rounds: 2, cooldown: 9 }
  burst: { effect: damage, amount: 40, reach: 3, radius: 1, cooldown: 4, level: 1 }
units:
  - at: [0, 0]
    team: Red
    name: Captain
    icon: 将
    hp: 600
    atk: 40
    def: 30
    range: 2.5
    speed: 2
    vision: 12
    energy: 30
    strategy: bot
    params: { nerve: 0.25 }
    abilities: [mend, rage, burst]
  - { line: { from: [3, 0], to: [3, 4] }, team: Red, strategy: soldier }
  - { rect: { from: [0, 7], to: [4, 9], step: 2 }, team: Red }
  - { circle: { center: [17, 2], radius: 1 }, team: 蓝 }
  - { diamond: { center: [18, 8], radius: 1 }, team: 蓝, vision: unlimited }
  - { at: [12, 0], team: each, strategy: blinker, hp: 200 }
  - { at: [12, 9], team: each, strategy: splitter, hp: 300, energy: 50 }
spawners:
  - { at: [19, 5], icon: 营, delay: 2, count: 4, unit: { team: 蓝, hp: 50 } }
