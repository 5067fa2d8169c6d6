# A deep scene graph: districts of buildings and rigged characters, streamed in and out.
frames: 120
components:
  mesh: {size: 32}
  bounds: {size: 32}
  pose: {size: 64}
  light: {size: 16}
  visible: {size: 0, churn: high}
kinds:
  district: {has: [bounds], live: 24, lifetime: 240, children: {block: 4, character: 6}}
  block: {has: [bounds], children: {house: 2-4}}
  house: {has: [mesh, bounds], children: {room: 1-5}}
  room: {has: [mesh], children: {furniture: 1-5, lamp: 1}}
  furniture: {has: [mesh]}
  lamp: {has: [light]}
  character: {has: [mesh, bounds], children: {spine: 1}}
  spine: {has: [pose], children: {limb: 4}}
  limb: {has: [pose], children: {joint: 1}}
  joint: {has: [pose], children: {hand: 1}}
  hand: {has: [pose], children: {finger: 2}}
  finger: {has: [pose], children: {tip: 1}}
  tip: {has: [pose]}
systems:
  - {reads: pose}
  - {reads: bounds}
  - {reads: mesh, with: [visible]}
  - {reads: light, with: [visible]}
each-frame:
  toggle: {visible: 2%}
  lookup: 5%
  reparent: 0.5%
