//! A component type for each catalogue entry, and specs's typed calls on it. The first types are
//! spread over its kinds of storage, each inside a `FlaggedStorage`.

use ecsuite::catalogue::{self, Content, Plain, Visitor, visit_named, visit_wide};
use ecsuite::{Answer, Owned, Status, Value};
use specs::storage::{
    AccessMut, BTreeStorage, ComponentEvent, DefaultVecStorage, DenseVecStorage, FlaggedStorage,
    HashMapStorage, NullStorage, SharedGetMutStorage, Tracked, VecStorage,
};
use specs::{BitSet, Component, Entity, Join, LazyUpdate, ReaderId, World, WorldExt};

trait Holder: Component<Storage: Default + Tracked + SharedGetMutStorage<Self>> + Send + Sync {
    fn new(value: Value) -> Self;
    fn bytes(&self) -> &[u8];
}

macro_rules! cells {
    ($($name:ident in $storage:ident),*) => {$(
        struct $name<const NUMBER: u32, V>(V);

        impl<const NUMBER: u32, V: Content> Default for $name<NUMBER, V> {
            fn default() -> Self {
                Self(V::blank())
            }
        }

        impl<const NUMBER: u32, V: Content> Component for $name<NUMBER, V> {
            type Storage = FlaggedStorage<Self, $storage<Self>>;
        }

        impl<const NUMBER: u32, V: Content> Holder for $name<NUMBER, V> {
            fn new(value: Value) -> Self {
                Self(V::read(&value, 0))
            }

            fn bytes(&self) -> &[u8] {
                self.0.as_bytes()
            }
        }
    )*};
}

cells!(
    Dense in DenseVecStorage,
    Sparse in VecStorage,
    Hashed in HashMapStorage,
    Sorted in BTreeStorage,
    Filled in DefaultVecStorage,
    Null in NullStorage
);

type Reader<'a> = dyn FnMut(&[u8]) + 'a;
type RowReader<'a> = dyn FnMut(Entity, &[u8]) + 'a;

#[derive(Clone, Copy)]
pub struct Kind {
    pub insert: fn(&World, Entity, Value) -> Answer,
    /// Shows the value where specs keeps it.
    pub inspect: fn(&World, Entity, &mut Reader) -> Answer,
    pub held_by: fn(&World, Entity) -> bool,
    pub remove: fn(&World, Entity),
    pub clear: fn(&World),
    pub mask: fn(&World) -> BitSet,
    /// Joins the storage with the entities and the set.
    pub join: fn(&World, &BitSet, &mut RowReader),
    pub lazy_insert: fn(&LazyUpdate, Entity, Value),
    pub lazy_remove: fn(&LazyUpdate, Entity),
    pub register_reader: fn(&World) -> ReaderId<ComponentEvent>,
    pub read_events: fn(&World, &mut ReaderId<ComponentEvent>) -> Vec<ComponentEvent>,
    /// Through a mutable join of the storage with the set.
    pub write_all: fn(&World, &BitSet, Value),
    pub write_one: fn(&World, Entity, Value) -> Answer,
}

impl Kind {
    pub fn register(world: &mut World, number: u32) -> Option<Self> {
        use catalogue::{B, C, D, E, OWN, OWN_B, POOL_OWN, T};
        match number {
            B => Some(Self::typed::<Sparse<B, i32>>(world)),
            C => Some(Self::typed::<Hashed<C, i32>>(world)),
            D => Some(Self::typed::<Sorted<D, i32>>(world)),
            E => Some(Self::typed::<Filled<E, i32>>(world)),
            T => Some(Self::typed::<Null<T, ()>>(world)),
            OWN => Some(Self::typed::<Dense<OWN, Owned>>(world)),
            OWN_B => Some(Self::typed::<Sparse<OWN_B, Owned>>(world)),
            POOL_OWN => Some(Self::typed::<Filled<POOL_OWN, Owned>>(world)),
            ..catalogue::C0 => visit_named(number, RegisterDense(world)),
            _ => visit_wide(number, RegisterDense(world)),
        }
    }

    fn typed<C: Holder>(world: &mut World) -> Self {
        world.register::<C>();
        Self {
            insert: |world, entity, value| {
                world.write_storage().insert(entity, C::new(value)).map(drop).or(Err(Status::Dead))
            },
            inspect: |world, entity, reader| {
                reader(world.read_storage::<C>().get(entity).ok_or(Status::Absent)?.bytes());
                Ok(())
            },
            held_by: |world, entity| world.read_storage::<C>().contains(entity),
            remove: |world, entity| _ = world.write_storage::<C>().remove(entity),
            clear: |world| world.write_storage::<C>().clear(),
            mask: |world| world.read_storage::<C>().mask().clone(),
            join: |world, set, reader| {
                for (entity, cell, _) in (&world.entities(), &world.read_storage::<C>(), set).join()
                {
                    reader(entity, cell.bytes());
                }
            },
            lazy_insert: |lazy, entity, value| lazy.insert(entity, C::new(value)),
            lazy_remove: LazyUpdate::remove::<C>,
            register_reader: |world| world.write_storage::<C>().register_reader(),
            read_events: |world, reader| {
                world.read_storage::<C>().channel().read(reader).copied().collect()
            },
            write_all: |world, set, value| {
                for (mut cell, _) in (&mut world.write_storage::<C>(), set).join() {
                    *cell.access_mut() = C::new(value);
                }
            },
            write_one: |world, entity, value| {
                let mut cells = world.write_storage::<C>();
                *cells.get_mut(entity).ok_or(Status::Absent)?.access_mut() = C::new(value);
                Ok(())
            },
        }
    }
}

struct RegisterDense<'a>(&'a mut World);

impl Visitor for RegisterDense<'_> {
    type Output = Kind;

    fn visit<const N: u32, V: Plain>(self) -> Kind {
        Kind::typed::<Dense<N, V>>(self.0)
    }
}
