# A query for a component in tables and one that half of the entities have for now. See the systems.
frames: 100
age: 200
components: {burning: {size: 4, churn: high}}
kinds: {prop: {live: 100000}}
systems: [{reads: burning}]
each-frame: {toggle: {burning: 1%}}
