# A tiny game that takes every step.
frames: 20
components:
  sprite: {size: 32}
  burning: {size: 4, churn: high}
  thinking: {size: 8, toggle: disable}
  hidden: {size: 0}
kinds:
  squad: {has: [sprite], live: 6, lifetime: 7, children: {soldier: 3}}
  soldier: {has: [sprite, thinking], children: {weapon: 1-2}}
  weapon: {has: []}
  bullet: {has: [sprite, hidden], live: 20, lifetime: 4}
relations:
  attacks: {from: soldier, to: squad}
systems:
  - {reads: sprite, without: [burning]}
  - {reads: thinking, with: [sprite]}
  - {reads: hidden}
each-frame:
  toggle: {burning: 20%, hidden: 10%, thinking: {share: 20%, of: soldier}}
  retarget: {attacks: 30%}
  lookup: {position: 30%, burning: 30%, hidden: 30%}
  reparent: 20%
