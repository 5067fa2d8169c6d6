# The game that flecs, EnTT, bevy and bitECS each also have as a plain program.
frames: 600
components:
  sprite: {size: 32}
  armour: {size: 16}
  burning: {size: 4, churn: high}
kinds:
  prop: {has: [sprite, armour], live: 12000}
  bullet: {has: [sprite], live: 3000, lifetime: 60}
  squad: {has: [], live: 500, children: {soldier: 5}}
  soldier: {has: [sprite]}
systems:
  - {reads: sprite, without: [burning]}
  - {reads: burning, with: [sprite]}
each-frame:
  toggle: {burning: 2%}
  lookup: 10%
  reparent: 0.5%
