# 1,000 entities have flipped 24 tags 300,000 times. See the systems, and the memory.
frames: 100
age: 3000
components: {status: {size: 0, count: 24}}
kinds: {unit: {live: 1000}}
each-frame: {toggle: {status: 10%}}
