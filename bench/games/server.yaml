# A server after hours of play, at one frame for each second: crowds have come and gone, and every
# slot has had many tenants.
frames: 60
age: 7200
components:
  session: {size: 128}
  stats: {size: 64}
  item: {size: 16, count: 30}
  effect: {size: 64, count: 10, churn: high}
  state: {size: 0, count: 12}
  asleep: {size: 0, churn: high}
  brain: {size: 32, toggle: disable}
kinds:
  terrain: {has: [], live: 20000}
  player: {has: [session, stats], live: 500, lifetime: 1500, children: {gear: 1-5}}
  gear: {has: [item]}
  creature: {has: [stats, brain], live: 4000, lifetime: 900}
  spell: {has: [stats, effect], live: 1000, lifetime: 150}
  raider: {has: [stats, brain], live: "waves:6000:2400"}
systems:
  - {reads: session}
  - {reads: brain}
  - {reads: stats, without: [asleep]}
  - {reads: effect, with: [stats]}
  - {reads: state, with: [session]}
each-frame:
  toggle:
    state: {share: 0.5%, of: player}
    asleep: {share: 0.1%, of: creature}
    brain: {share: 0.05%, of: creature}
  lookup: {position: 5%, stats: 2%}
  reparent: 0.1%
