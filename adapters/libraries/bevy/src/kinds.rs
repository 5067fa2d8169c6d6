//! A component for each catalogue type that is no relation, and bevy's typed calls on it.

use crate::parts::Part;
use crate::trackers::{MakeTracker, by_filter};
use bevy_ecs::component::{
    ComponentCloneBehavior, ComponentDescriptor, ComponentId, Mutable, StorageType,
};
use bevy_ecs::prelude::*;
use bevy_ecs::ptr::OwningPtr;
use ecsuite::catalogue::{self, Content, OwningVisitor, Plain, Visitor, visit_named, visit_owning};
use ecsuite::{Batch, Owned, Type, Value};
use std::alloc::Layout;

#[repr(transparent)]
struct Cell<const NUMBER: u32, V>(V);

impl<const NUMBER: u32, V: Content> Component for Cell<NUMBER, V> {
    const STORAGE_TYPE: StorageType = match NUMBER {
        catalogue::P
        | catalogue::Q
        | catalogue::POOL_VEC
        | catalogue::POOL_TAG
        | catalogue::POOL_TAG_B
        | catalogue::POOL_OWN => StorageType::SparseSet,
        _ => StorageType::Table,
    };
    type Mutability = Mutable;
}

#[derive(Clone, Copy)]
pub struct Kind {
    pub id: ComponentId,
    pub size: usize,
    pub insert: fn(&mut EntityWorldMut, ComponentId, Value),
    pub defer_insert: fn(&mut EntityCommands, ComponentId, Value),
    pub part: fn(ComponentId, Value) -> Part,
    /// None for C0 to C299, which are registered at run time.
    pub typed: Option<Typed>,
}

#[derive(Clone, Copy)]
pub struct Typed {
    /// For a batch of this type alone, or of A and then this type.
    pub spawn_batch: fn(&mut World, &Batch) -> Vec<Entity>,
    pub despawn_all: fn(&mut World),
    pub track_added: MakeTracker,
    pub track_changed: MakeTracker,
}

impl Kind {
    pub fn register(world: &mut World, kind: &Type) -> Self {
        visit_named(kind.number, Register(world))
            .or_else(|| visit_owning(kind.number, Register(world)))
            .unwrap_or_else(|| Self::register_wide(world, kind))
    }

    fn register_wide(world: &mut World, kind: &Type) -> Self {
        let name = format!("C{}", kind.number - catalogue::C0);
        // SAFETY: an i32 needs no drop, and is Send and Sync.
        let descriptor = unsafe {
            ComponentDescriptor::new_with_layout(
                name,
                StorageType::Table,
                Layout::new::<i32>(),
                None,
                true,
                false,
                ComponentCloneBehavior::Default,
                None,
            )
        };
        // SAFETY of all three: the id is this world's, and has the layout of an i32.
        Self {
            id: world.register_component_with_descriptor(descriptor),
            size: size_of::<i32>(),
            insert: |entity, id, value| {
                OwningPtr::make(value.read::<i32>(0), |data| {
                    _ = unsafe { entity.insert_by_id(id, data) }
                })
            },
            defer_insert: |entity, id, value| {
                _ = unsafe { entity.try_insert_by_id(id, value.read::<i32>(0)) }
            },
            part: |id, value| unsafe { Part::new(id, value.read::<i32>(0)) },
            typed: None,
        }
    }
}

struct Register<'a>(&'a mut World);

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
        let spawn_batch = |world: &mut World, batch: &Batch| {
            let cell = |value: &Value, index| Cell::<N, V>(V::read(value, index));
            let indexes = 0..batch.count;
            match batch.values {
                [only] => world.spawn_batch(indexes.map(|index| cell(only, index))).collect(),
                [a, other] => {
                    let bundle =
                        |index| (Cell::<{ catalogue::A }, i32>(a.read(index)), cell(other, index));
                    world.spawn_batch(indexes.map(bundle)).collect()
                }
                _ => unreachable!("bundles are types, and only these two are compiled"),
            }
        };
        Kind {
            id: self.0.register_component::<Cell<N, V>>(),
            size: size_of::<V>(),
            insert: |entity, _, value| _ = entity.insert(Cell::<N, V>(V::read(&value, 0))),
            defer_insert: |entity, _, value| {
                _ = entity.try_insert(Cell::<N, V>(V::read(&value, 0)))
            },
            // SAFETY: it is given the id above.
            part: |id, value| unsafe { Part::new(id, Cell::<N, V>(V::read(&value, 0))) },
            typed: Some(Typed {
                spawn_batch,
                despawn_all: World::despawn_all::<With<Cell<N, V>>>,
                track_added: by_filter::<Added<Cell<N, V>>>,
                track_changed: by_filter::<Changed<Cell<N, V>>>,
            }),
        }
    }
}
