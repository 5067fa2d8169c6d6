# 100,000 parents of 1 to 5 children, after much reparenting. See the systems and the memory, beside
# those of no-families.
frames: 20
age: 100
kinds: {parent: {live: 100000, children: {child: 1-5}}, child: {}}
each-frame: {reparent: 1%}
