name: Two Armies 两方会战
description: Two mirrored armies, with cavalry in front and reinforcements behind.
map: { width: 39, height: 39 }

teams: [West, East]

# Spawners are placed first, and the back columns skip their cells.
units:
  - { line: { from: [0, 0], to: [0, 38] }, team: West, icon: 兵, hp: 50 }
  - { line: { from: [1, 0], to: [1, 38] }, team: West, icon: 兵, hp: 50 }
  - { line: { from: [3, 0], to: [3, 38] }, team: West, icon: 马, hp: 250, atk: 100, def: 50, range: 2 }
  - { line: { from: [38, 0], to: [38, 38] }, team: East, icon: 卒, hp: 50 }
  - { line: { from: [37, 0], to: [37, 38] }, team: East, icon: 卒, hp: 50 }
  - { line: { from: [35, 0], to: [35, 38] }, team: East, icon: 骑, hp: 250, atk: 100, def: 50, range: 2 }

# &west names a value, and *west repeats it.
spawners:
  - { at: [0, 0], icon: 营, count: 20, unit: &west { team: West, icon: 兵, hp: 50 } }
  - { at: [0, 3], icon: 营, count: 20, unit: *west }
  - { at: [0, 6], icon: 营, count: 20, unit: *west }
  - { at: [0, 9], icon: 营, count: 20, unit: *west }
  - { at: [0, 12], icon: 营, count: 20, unit: *west }
  - { at: [0, 15], icon: 营, count: 20, unit: *west }
  - { at: [0, 18], icon: 营, count: 20, unit: *west }
  - { at: [0, 21], icon: 营, count: 20, unit: *west }
  - { at: [0, 24], icon: 营, count: 20, unit: *west }
  - { at: [0, 27], icon: 营, count: 20, unit: *west }
  - { at: [0, 30], icon: 营, count: 20, unit: *west }
  - { at: [0, 33], icon: 营, count: 20, unit: *west }
  - { at: [0, 36], icon: 营, count: 20, unit: *west }
  - { at: [38, 0], icon: 帐, count: 20, unit: &east { team: East, icon: 卒, hp: 50 } }
  - { at: [38, 3], icon: 帐, count: 20, unit: *east }
  - { at: [38, 6], icon: 帐, count: 20, unit: *east }
  - { at: [38, 9], icon: 帐, count: 20, unit: *east }
  - { at: [38, 12], icon: 帐, count: 20, unit: *east }
  - { at: [38, 15], icon: 帐, count: 20, unit: *east }
  - { at: [38, 18], icon: 帐, count: 20, unit: *east }
  - { at: [38, 21], icon: 帐, count: 20, unit: *east }
  - { at: [38, 24], icon: 帐, count: 20, unit: *east }
  - { at: [38, 27], icon: 帐, count: 20, unit: *east }
  - { at: [38, 30], icon: 帐, count: 20, unit: *east }
  - { at: [38, 33], icon: 帐, count: 20, unit: *east }
  - { at: [38, 36], icon: 帐, count: 20, unit: *east }
