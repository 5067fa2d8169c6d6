# A city builder: traffic and citizens among many buildings, over a day's rush hours.
frames: 120
age: 60
components:
  mesh: {size: 32}
  route: {size: 64}
  wallet: {size: 8}
  schedule: {size: 16, toggle: disable}
  zone: {size: 0, count: 6}
  service: {size: 32, count: 14}
  powered: {size: 0}
  jammed: {size: 4, churn: high}
kinds:
  building: {has: [mesh, zone, service], live: 12000}
  road: {has: [mesh], live: 9000}
  citizen: {has: [wallet, schedule], live: 25000, lifetime: 5000}
  car: {has: [mesh, route], live: "waves:5000", lifetime: 300}
  bus: {has: [mesh, route], live: 120, children: {seat: 10-30}}
  seat: {has: []}
relations:
  works-at: {from: citizen, to: building}
systems:
  - {reads: route, without: [jammed]}
  - {reads: jammed}
  - {reads: wallet}
  - {reads: schedule}
  - {reads: service, with: [powered]}
  - {reads: mesh}
each-frame:
  toggle:
    jammed: {share: 0.3%, of: car}
    powered: {share: 0.05%, of: building}
    schedule: {share: 0.2%, of: citizen}
  retarget: {works-at: 0.1%}
  lookup: {position: 3%, wallet: 2%}
