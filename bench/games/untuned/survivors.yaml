# A horde game: one hero, thousands of monsters, and the gems and numbers that they leave.
frames: 240
components:
  sprite: {size: 16}
  health: {size: 8}
  breed: {size: 8, count: 16}
  hitbox: {size: 16}
  worth: {size: 4}
  label: {size: 32}
  slowed: {size: 8}
  flashing: {size: 4, churn: high}
kinds:
  hero: {has: [sprite, health, hitbox], live: 1, children: {weapon: 6}}
  weapon: {has: [sprite, hitbox]}
  monster: {has: [sprite, health, hitbox, breed], live: "waves:8000", lifetime: 180}
  gem: {has: [sprite, worth], live: "churn:6000"}
  number: {has: [label], live: 1500, lifetime: 30}
  missile: {has: [sprite, hitbox], live: "bursts:1200", lifetime: 25}
systems:
  - {reads: breed, without: [slowed]}
  - {reads: slowed}
  - {reads: hitbox, with: [health]}
  - {reads: worth}
  - {reads: label}
  - {reads: flashing, with: [sprite]}
  - {reads: sprite}
each-frame:
  toggle:
    slowed: {share: 0.5%, of: monster}
    flashing: {share: 2%, of: monster}
  lookup: {position: 8%, health: 4%}
