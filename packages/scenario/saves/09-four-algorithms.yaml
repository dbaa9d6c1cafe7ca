# Four heroes, each driven by a classic algorithm. The last one standing wins.
name: Four Algorithms
description: Greed, dynamic programming, shortest paths and chance meet on an open field.
map: { width: 20, height: 20 }
rules: { turns: simultaneous, moves: 4, maxRounds: 1000 }
crystals: { rate: 0.5, atk: 1 }
# Blows are light here, so that a match has time to unfold. The ranged abilities are scaled down with them.
abilities:
  bolt: { amount: 8 }
  storm: { amount: 15 }
  longshot: { amount: 20 }
teams: [{ name: Blinker }, { name: Prophet }, { name: Tracker }, { name: Chaos }]
# The blinker is first into every fight and chaos is last, which their def makes up for.
units:
  - { at: [5, 5], team: 0, strategy: blinker, hp: 100, atk: 12, def: 40 }
  - { at: [15, 5], team: 1, strategy: prophet, hp: 100, atk: 12, def: 25 }
  - { at: [5, 15], team: 2, strategy: tracker, hp: 100, atk: 12, def: 20 }
  - { at: [15, 15], team: 3, strategy: chaos, hp: 100, atk: 12, def: 15 }
