name: Zombie Tide 丧尸狂潮
description: Twenty-five sharpshooters hold the centre against eight hundred zombies.
map: { width: 39, height: 39 }

teams: [Humans, Zombies]

units:
  # They hit hard from afar, and have next to no armour.
  - { diamond: { center: [19, 19], radius: 3 }, team: Humans, icon: 人, hp: 100, atk: 90, def: 5, range: 10 }

# The four corners, then the middle of each edge. &zombie names a value, and *zombie repeats it.
spawners:
  - { at: [0, 0], count: 100, unit: &zombie { team: Zombies, icon: 尸 } }
  - { at: [38, 0], count: 100, unit: *zombie }
  - { at: [0, 38], count: 100, unit: *zombie }
  - { at: [38, 38], count: 100, unit: *zombie }
  - { at: [0, 19], count: 100, unit: *zombie }
  - { at: [19, 0], count: 100, unit: *zombie }
  - { at: [38, 19], count: 100, unit: *zombie }
  - { at: [19, 38], count: 100, unit: *zombie }
