# The yardstick of families.
frames: 20
kinds: {loner: {live: 400000}}
