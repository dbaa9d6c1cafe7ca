name: Three Kingdoms 三国
description: Three generals meet in the middle while their armies close in.
map: { width: 39, height: 39 }

teams: [Wei, Shu, Wu]

units:
  # The generals.
  - { at: [14, 4], team: Wei, icon: 曹, hp: 2000, atk: 200, def: 100, range: 2 }
  - { at: [24, 4], team: Shu, icon: 刘, hp: 2000, atk: 200, def: 100, range: 2 }
  - { at: [19, 17], team: Wu, icon: 孙, hp: 2000, atk: 200, def: 100, range: 2 }
  # Their armies.
  - { diamond: { center: [0, 14], radius: 15 }, team: Wei, icon: 魏 }
  - { diamond: { center: [38, 14], radius: 15 }, team: Shu, icon: 蜀 }
  - { diamond: { center: [19, 29], radius: 10 }, team: Wu, icon: 吴 }
