# Ten large components with about 1,000 holders each, scattered among a million. See the memory.
frames: 20
age: 990
components: {effect: {size: 64, count: 10, churn: high}}
kinds: {tile: {live: 1M}}
systems: [{reads: effect}]
each-frame: {toggle: {effect: 0.001%}}
