# A few of 100,000 entities have a component disabled. See the systems, beside those of none-disabled.
frames: 100
components: {brain: {size: 16, toggle: disable}}
kinds: {awake: {has: [brain], live: 99998}, drowsy: {has: [brain], live: 2}}
systems: [{reads: brain}]
each-frame: {toggle: {brain: {share: 50%, of: drowsy}}, lookup: {brain: 10%}}
