name: An Army
map: { width: 25, height: 17 }
rules: { maxRounds: 200 }
teams: [My bot, Horde]
units:
  - { rect: { from: [1, 3], to: [2, 13] }, team: 0, icon: 兵, range: 3 }
  # Two more than you, and each strikes whoever is nearest.
  - { rect: { from: [22, 3], to: [23, 14] }, team: Horde, icon: 卒, range: 3 }
