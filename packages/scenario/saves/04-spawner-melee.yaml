name: Spawner Melee 生成器大混战
description: Thirteen spawners on an empty map.
map: { width: 39, height: 39 }

# A team stays in the match while it has a spawner, even with no unit alive.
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
  # Halfway from the centre to each corner.
  - { at: [9, 9], count: 150, unit: { team: 9, icon: 癸 } }
  - { at: [9, 29], count: 150, unit: { team: 10, icon: 子 } }
  - { at: [29, 9], count: 150, unit: { team: 11, icon: 丑 } }
  - { at: [29, 29], count: 150, unit: { team: 12, icon: 寅 } }
