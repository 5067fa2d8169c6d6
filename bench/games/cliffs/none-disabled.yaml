# The yardstick of few-disabled and half-disabled.
frames: 100
components: {brain: 16}
kinds: {awake: {has: [brain], live: 100000}}
systems: [{reads: brain}]
each-frame: {lookup: {brain: 10%}}
