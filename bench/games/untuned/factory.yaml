# A factory: belts and machines that stand for hours, with items that pass between them.
frames: 90
components:
  tile: {size: 8}
  belt: {size: 16}
  recipe: {size: 64, count: 45}
  inventory: {size: 256}
  power: {size: 8, toggle: disable}
  item: {size: 4, count: 70}
  starved: {size: 0}
kinds:
  conveyor: {has: [tile, belt], live: 40000}
  machine: {has: [tile, recipe, inventory, power], live: 6000, children: {inserter: 1-3}}
  inserter: {has: [tile, power]}
  cargo: {has: [item], live: 60000, lifetime: 400}
  train: {has: [power], live: 30, children: {wagon: 4}}
  wagon: {has: [inventory]}
relations:
  feeds: {from: inserter, to: conveyor}
systems:
  - {reads: belt}
  - {reads: recipe, with: [power], without: [starved]}
  - {reads: power}
  - {reads: inventory}
  - {reads: item}
each-frame:
  toggle:
    starved: {share: 0.1%, of: machine}
    power: {share: 0.02%, of: inserter}
  retarget: {feeds: 0.05%}
  lookup: {position: 2%, item: 2%}
