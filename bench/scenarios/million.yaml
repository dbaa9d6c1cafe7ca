# The most units that a match may hold.
name: A million
map: { width: 2010, height: 2000 }
rules: { maxRounds: 20 }
units:
  - { rect: { from: [0, 0], to: [998, 1998], step: 2 }, team: 0 }
  - { rect: { from: [1010, 0], to: [2008, 1998], step: 2 }, team: 1 }
