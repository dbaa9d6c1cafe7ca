name: Soldiers, Peasants, Riders 兵民骑
description: A weak crowd is caught between spears and heavy cavalry.
map: { width: 39, height: 39 }

teams: [Soldiers, Peasants, Riders]

units:
  # A range of 2 lets the second rank strike too.
  - { diamond: { center: [0, 0], radius: 15 }, team: Soldiers, icon: 兵, hp: 150, atk: 50, def: 30, range: 2 }
  - { diamond: { center: [19, 19], radius: 10 }, team: Peasants, icon: 民, hp: 50, atk: 15, def: 15 }
  - { line: { from: [37, 0], to: [37, 38] }, team: Riders, icon: 骑, hp: 250, atk: 80, def: 50 }
  - { line: { from: [36, 0], to: [36, 38] }, team: Riders, icon: 骑, hp: 250, atk: 80, def: 50 }
