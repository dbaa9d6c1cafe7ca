name: Godslayers 诛神之战
description: A god and its servants face a host of mortals.
map: { width: 39, height: 39 }

teams: [Gods, Mortals]

units:
  # The god comes first, so the servants' diamond skips its cell.
  - { at: [19, 4], team: Gods, icon: 神, hp: 2000, atk: 200, def: 100, range: 2 }
  - { diamond: { center: [19, 0], radius: 10 }, team: Gods, icon: 仆, hp: 200, atk: 50, def: 50 }
  - { diamond: { center: [0, 38], radius: 20 }, team: Mortals, icon: 人 }
  - { diamond: { center: [38, 38], radius: 20 }, team: Mortals, icon: 人 }

# Along the bottom edge. &mortal names a value, and *mortal repeats it.
spawners:
  - { at: [0, 38], count: 35, unit: &mortal { team: Mortals, icon: 人 } }
  - { at: [3, 38], count: 35, unit: *mortal }
  - { at: [6, 38], count: 35, unit: *mortal }
  - { at: [9, 38], count: 35, unit: *mortal }
  - { at: [12, 38], count: 35, unit: *mortal }
  - { at: [15, 38], count: 35, unit: *mortal }
  - { at: [18, 38], count: 35, unit: *mortal }
  - { at: [21, 38], count: 35, unit: *mortal }
  - { at: [24, 38], count: 35, unit: *mortal }
  - { at: [27, 38], count: 35, unit: *mortal }
  - { at: [30, 38], count: 35, unit: *mortal }
  - { at: [33, 38], count: 35, unit: *mortal }
  - { at: [36, 38], count: 35, unit: *mortal }
