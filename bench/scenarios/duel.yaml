# Three against three on a small map. Its matches are short, so whatever a tournament adds to them shows.
name: Duel
map: { width: 13, height: 7 }
rules: { maxRounds: 100 }
units:
  - { line: { from: [1, 2], to: [1, 4] }, team: 0, strategy: soldier }
  - { line: { from: [11, 2], to: [11, 4] }, team: 1, strategy: soldier }
