//! A component type for each catalogue entry, and `DynWorld`'s typed calls on it.

use ecsuite::Value;
use ecsuite::bytemuck::{Zeroable, bytes_of};
use ecsuite::catalogue::{C0, Plain, Visitor, visit_named, visit_wide};
use freecs::Entity;
use freecs::dynamic::{Component, DynComponentArrays, DynWorld};

struct Cell<const NUMBER: u32, V>(V);

impl<const NUMBER: u32, V: Plain> Default for Cell<NUMBER, V> {
    fn default() -> Self {
        Self(Zeroable::zeroed())
    }
}

impl<const NUMBER: u32, V: Plain> Component for Cell<NUMBER, V> {}

#[derive(Clone, Copy)]
pub struct Kind {
    pub mask: u64,
    pub spawn: fn(&mut DynWorld, Value) -> Entity,
    pub get: fn(&DynWorld, Entity) -> Option<&[u8]>,
    pub has: fn(&DynWorld, Entity) -> bool,
    pub set: fn(&mut DynWorld, Entity, Value),
    pub remove: fn(&mut DynWorld, Entity) -> bool,
    pub despawn_holders: fn(&mut DynWorld) -> Vec<Entity>,
    pub queue_spawn: fn(&mut DynWorld, Value) -> Entity,
    pub queue_set: fn(&mut DynWorld, Entity, Value),
    pub column: fn(&DynWorld, &DynComponentArrays) -> Vec<u8>,
    /// Stores the value of a batch's entity.
    pub write: fn(&mut DynWorld, Entity, Value, usize),
}

impl Kind {
    pub fn register(world: &mut DynWorld, number: u32) -> Option<Self> {
        if number < C0 {
            visit_named(number, Register(world))
        } else {
            visit_wide(number, Register(world))
        }
    }
}

struct Register<'a>(&'a mut DynWorld);

impl Visitor for Register<'_> {
    type Output = Kind;

    fn visit<const N: u32, V: Plain>(self) -> Kind {
        Kind {
            mask: self.0.register::<Cell<N, V>>().mask,
            spawn: |world, value| world.spawn((Cell::<N, V>(value.read(0)),)),
            get: |world, entity| world.get::<Cell<N, V>>(entity).map(|cell| bytes_of(&cell.0)),
            has: DynWorld::has::<Cell<N, V>>,
            set: |world, entity, value| world.set(entity, Cell::<N, V>(value.read(0))),
            remove: DynWorld::remove::<Cell<N, V>>,
            despawn_holders: DynWorld::despawn_with_any::<(Cell<N, V>,)>,
            queue_spawn: |world, value| world.queue_spawn((Cell::<N, V>(value.read(0)),)),
            queue_set: |world, entity, value| world.queue_set(entity, Cell::<N, V>(value.read(0))),
            column: |world, table| {
                let key = world.lookup_key::<Cell<N, V>>().expect("the type is registered");
                table.column(key).iter().flat_map(|cell| bytes_of(&cell.0)).copied().collect()
            },
            write: |world, entity, value, index| {
                let cell =
                    world.get_mut::<Cell<N, V>>(entity).expect("it was spawned with this type");
                cell.0 = value.read(index);
            },
        }
    }
}
