# Four heroes, each driven by a classic algorithm. The last one standing wins.
name: Four Algorithms
description: Greed, dynamic programming, shortest paths and chance meet on an open field.
map: { width: 20, height: 20 }
rules: { turns: simultaneous, moves: 4, maxRounds: 1000 }
teams: [{ name: Blinker }, { name: Prophet }, { name: Tracker }, { name: Chaos }]
units:
  - { at: [5, 5], team: 0, strategy: blinker, hp: 100, atk: 12 }
  - { at: [15, 5], team: 1, strategy: prophet, hp: 100, atk: 12 }
  - { at: [5, 15], team: 2, strategy: tracker, hp: 100, atk: 12 }
  - { at: [15, 15], team: 3, strategy: chaos, hp: 100, atk: 12 }
