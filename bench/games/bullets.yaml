# A bullet storm: waves of short-lived projectiles and sparks, over a small standing world.
frames: 240
components:
  sprite: {size: 32}
  damage: {size: 8}
  fade: {size: 4}
  health: {size: 8}
  homing: {size: 16, churn: high}
  hostile: {size: 0}
kinds:
  enemy: {has: [sprite, health, hostile], live: 600, lifetime: 200}
  shot: {has: [sprite, damage], live: "waves:4000", lifetime: 20}
  bullet: {has: [sprite, damage, hostile], live: "bursts:16000", lifetime: 45}
  explosion: {has: [], live: 60, lifetime: 6, children: {spark: 40}}
  spark: {has: [fade]}
systems:
  - {reads: damage, with: [hostile]}
  - {reads: damage, without: [hostile]}
  - {reads: homing, with: [damage]}
  - {reads: fade}
  - {reads: sprite}
each-frame:
  toggle: {homing: {share: 1%, of: bullet}}
  lookup: 5%
