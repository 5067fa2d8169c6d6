# A strategy game, some minutes in: units change their targets and their status flags all the time.
frames: 120
age: 300
components:
  sprite: {size: 32}
  weapon: {size: 16}
  health: {size: 8}
  status: {size: 0, count: 24}
  selected: {size: 0, churn: high}
  hidden: {size: 0}
kinds:
  unit: {has: [sprite, weapon, health], live: 1000, lifetime: 2000}
  building: {has: [sprite, health], live: 300}
  tree: {has: [sprite], live: 6000}
  arrow: {has: [sprite], live: 400, lifetime: 20}
relations:
  attacks: {from: unit, to: unit}
  returns-to: {from: unit, to: building}
systems:
  - {reads: weapon, without: [hidden]}
  - {reads: health}
  - {reads: status}
  - {reads: sprite, with: [selected]}
  - {reads: sprite, without: [hidden]}
each-frame:
  toggle:
    status: {share: 5%, of: unit}
    selected: {share: 2%, of: unit}
    hidden: {share: 1%, of: unit}
  retarget: {attacks: 4%, returns-to: 1%}
  lookup: 10%
