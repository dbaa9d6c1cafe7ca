name: Spawner War 生成器大战
description: Five teams start with an army and a spawner, and four with a richer spawner alone.
map: { width: 39, height: 39 }

# Spawners are placed first, so each diamond forms round its own.
units:
  - { diamond: { center: [0, 0], radius: 10 }, team: 0, icon: 甲 }
  - { diamond: { center: [38, 0], radius: 10 }, team: 1, icon: 乙 }
  - { diamond: { center: [0, 38], radius: 10 }, team: 2, icon: 丙 }
  - { diamond: { center: [38, 38], radius: 10 }, team: 3, icon: 丁 }
  - { diamond: { center: [19, 19], radius: 10 }, team: 4, icon: 戊 }

spawners:
  # The corners and the centre.
  - { at: [0, 0], count: 100, unit: { team: 0, icon: 甲 } }
  - { at: [38, 0], count: 100, unit: { team: 1, icon: 乙 } }
  - { at: [0, 38], count: 100, unit: { team: 2, icon: 丙 } }
  - { at: [38, 38], count: 100, unit: { team: 3, icon: 丁 } }
  - { at: [19, 19], count: 100, unit: { team: 4, icon: 戊 } }
  # The middle of each edge.
  - { at: [0, 19], count: 150, unit: { team: 5, icon: 己 } }
  - { at: [19, 0], count: 150, unit: { team: 6, icon: 庚 } }
  - { at: [38, 19], count: 150, unit: { team: 7, icon: 辛 } }
  - { at: [19, 38], count: 150, unit: { team: 8, icon: 壬 } }
