//! A component type for each catalogue entry, and `DynWorld`'s typed calls on it.

use ecsuite::catalogue::{
    C0, Content, OwningVisitor, Plain, Visitor, visit_named, visit_owning, visit_wide,
};
use ecsuite::{Owned, Value};
use freecs::Entity;
use freecs::dynamic::{Component, DynComponentArrays, DynWorld};

struct Cell<const NUMBER: u32, V>(V);

impl<const NUMBER: u32, V: Content> Default for Cell<NUMBER, V> {
    fn default() -> Self {
        Self(V::blank())
    }
}

impl<const NUMBER: u32, V: Content> Component for Cell<NUMBER, V> {}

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
    pub is_tag: bool,
    pub write_all: fn(&mut DynWorld, Value),
}

impl Kind {
    pub fn register(world: &mut DynWorld, number: u32) -> Option<Self> {
        if number < C0 {
            visit_named(number, Register(world)).or_else(|| visit_owning(number, Register(world)))
        } else {
            visit_wide(number, Register(world))
        }
    }
}

struct Register<'a>(&'a mut DynWorld);

impl Visitor for Register<'_> {
    type Output = Kind;

    fn visit<const N: u32, V: Plain>(self) -> Kind {
        self.typed::<N, V>()
    }
}

impl OwningVisitor for Register<'_> {
    type Output = Kind;

    fn visit_owning<const N: u32>(self) -> Kind {
        self.typed::<N, Owned>()
    }
}

impl Register<'_> {
    fn typed<const N: u32, V: Content>(self) -> Kind {
        Kind {
            mask: self.0.register::<Cell<N, V>>().mask,
            spawn: |world, value| world.spawn((Cell::<N, V>(V::read(&value, 0)),)),
            get: |world, entity| world.get::<Cell<N, V>>(entity).map(|cell| cell.0.as_bytes()),
            has: DynWorld::has::<Cell<N, V>>,
            set: |world, entity, value| world.set(entity, Cell::<N, V>(V::read(&value, 0))),
            remove: DynWorld::remove::<Cell<N, V>>,
            despawn_holders: DynWorld::despawn_with_any::<(Cell<N, V>,)>,
            queue_spawn: |world, value| world.queue_spawn((Cell::<N, V>(V::read(&value, 0)),)),
            queue_set: |world, entity, value| {
                world.queue_set(entity, Cell::<N, V>(V::read(&value, 0)))
            },
            column: |world, table| {
                let key = world.lookup_key::<Cell<N, V>>().expect("the type is registered");
                table.column(key).iter().flat_map(|cell| cell.0.as_bytes()).copied().collect()
            },
            write: |world, entity, value, index| {
                let cell = world.get_mut::<Cell<N, V>>(entity).expect("the entity holds this type");
                cell.0 = V::read(&value, index);
            },
            is_tag: size_of::<V>() == 0,
            write_all: |world, value| {
                world.query::<&mut Cell<N, V>>().for_each(|_, cell| cell.0 = V::read(&value, 0))
            },
        }
    }
}
