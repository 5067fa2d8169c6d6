# The last of 1,001 types is read by handle. See the lookups, beside those of first-type.
frames: 100
components: {others: {size: 16, count: 1000}, read: 16}
kinds: {holder: {has: [read], live: 10000}}
each-frame: {lookup: {read: 100%}}
