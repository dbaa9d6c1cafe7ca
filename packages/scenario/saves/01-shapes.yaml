name: Shapes 图形主题
description: Six teams of equal pawns, told apart only by where they start.
map: { width: 39, height: 39 }

teams: [Squares, Triangles, Stars, Rings, Loner, Dots]

# Cells are [x, y], from [0, 0] at the top left.
# A unit has hp 100, atk 25, def 25 and range 1.5 unless it says otherwise.
units:
  - { line: { from: [0, 0], to: [0, 38] }, team: Squares, icon: ■ }
  - { line: { from: [9, 0], to: [9, 38] }, team: Triangles, icon: ▲ }
  - { line: { from: [19, 0], to: [19, 38] }, team: Stars, icon: ★ }
  # The map's edge cuts this diamond to a quarter.
  - { diamond: { center: [38, 0], radius: 10 }, team: Rings, icon: ○ }
  - { at: [1, 1], team: Loner, icon: ※ }

spawners:
  # A delay of 2 makes a unit every third round.
  - { at: [37, 37], delay: 2, count: 30, unit: { team: Dots, icon: ● } }
