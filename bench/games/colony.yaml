# A colony: 315 component types, most with a system of their own and few holders.
frames: 120
components:
  sprite: {size: 32}
  trait: {size: 0, count: 12}
  need: {size: 4, count: 20}
  building: {size: 64, count: 40}
  item: {size: 16, count: 180}
  job: {size: 16, count: 60}
  thinking: {size: 32, toggle: disable}
  growth: {size: 8, toggle: disable}
kinds:
  colonist: {has: [sprite, trait, job, thinking], live: 600}
  structure: {has: [sprite, building], live: 2000}
  stack: {has: [sprite, item], live: "churn:5000"}
  plant: {has: [sprite, growth], live: 4000}
  cart: {has: [sprite], live: 100, lifetime: 10, children: {load: 1}}
  load: {has: [item]}
systems:
  - {reads: thinking}
  - {reads: growth}
  - {reads: need}
  - {reads: job, with: [thinking]}
  - {reads: building}
  - {reads: item}
  - {reads: sprite}
each-frame:
  toggle:
    need: {share: 3%, of: colonist}
    thinking: {share: 10%, of: colonist}
    growth: {share: 0.1%, of: plant}
  lookup: {position: 5%, item: 5%, job: 2%, thinking: 2%}
