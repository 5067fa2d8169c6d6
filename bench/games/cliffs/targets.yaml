# 1,000 units have changed their targets 200,000 times. See the systems, and the memory.
frames: 100
age: 1000
kinds: {unit: {live: 1000}}
relations: {attacks: {from: unit, to: unit}, follows: {from: unit, to: unit}}
each-frame: {retarget: {attacks: 10%, follows: 10%}}
