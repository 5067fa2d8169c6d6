# The first of 1,001 types is read by handle. See the lookups, beside those of last-type.
frames: 100
components: {read: 16, others: {size: 16, count: 1000}}
kinds: {holder: {has: [read], live: 10000}}
each-frame: {lookup: {read: 100%}}
