# About half of 100,000 entities have a component disabled. See the systems.
frames: 100
age: 200
components: {brain: {size: 16, toggle: disable}}
kinds: {drowsy: {has: [brain], live: 100000}}
systems: [{reads: brain}]
each-frame: {toggle: {brain: 1%}}
