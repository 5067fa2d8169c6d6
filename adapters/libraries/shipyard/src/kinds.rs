//! A component type for each catalogue entry, and shipyard's typed calls on one or two of them.

use crate::noticing::Noticing;
use ecsuite::catalogue::{
    C0, Content, OwningVisitor, Plain, Visitor, visit_named, visit_owning, visit_wide,
};
use ecsuite::shapes::{AnyEntry, Entry, Numbered, TwoTypes};
use ecsuite::{Answer, Batch, Owned, Status, Value};
use shipyard::sparse_set::SparseSet;
use shipyard::{Component, EntityId, Get, View, ViewMut, World, track};

pub struct Cell<E: AnyEntry>(pub E::Content);

impl<E: AnyEntry> Component for Cell<E> {
    type Tracking = track::Untracked;
}

fn cell<E: AnyEntry>(value: &Value, index: usize) -> Cell<E> {
    Cell(Content::read(value, index))
}

pub fn view<E: AnyEntry>(world: &World) -> View<'_, Cell<E>> {
    world.borrow::<View<Cell<E>>>().expect("nothing borrows the storage mutably")
}

pub fn view_mut<E: AnyEntry>(world: &World) -> ViewMut<'_, Cell<E>> {
    world.borrow::<ViewMut<Cell<E>>>().expect("nothing borrows the storage")
}

type Reader<'a> = dyn FnMut(&[u8]) + 'a;

#[derive(Clone, Copy)]
pub struct Kind {
    pub add: fn(&mut World, EntityId, Value),
    /// Shows the value where shipyard keeps it.
    pub inspect: fn(&World, EntityId, &mut Reader) -> Answer,
    pub held_by: fn(&World, EntityId) -> bool,
    pub remove: fn(&mut World, EntityId),
    pub spawn_many: fn(&mut World, &Batch) -> Vec<EntityId>,
    pub delete_holders: fn(&mut World),
    pub clear_storage: fn(&World),
    /// None for C0 and on, to spare the compiler.
    pub noticing: Option<Noticing>,
}

impl Kind {
    pub fn of(number: u32) -> Option<Self> {
        visit_named(number, MakeKind)
            .or_else(|| visit_wide(number, MakeKind))
            .or_else(|| visit_owning(number, MakeKind))
    }

    fn typed<E: AnyEntry>(noticing: Option<Noticing>) -> Self {
        Self {
            add: |world, entity, value| world.add_component(entity, cell::<E>(&value, 0)),
            inspect: |world, entity, reader| {
                reader(view::<E>(world).get(entity).or(Err(Status::Absent))?.0.as_bytes());
                Ok(())
            },
            held_by: |world, entity| view::<E>(world).contains(entity),
            remove: |world, entity| _ = world.remove::<Cell<E>>(entity),
            spawn_many: |world, batch| {
                let cells = (0..batch.count).map(|index| cell::<E>(&batch.values[0], index));
                world.bulk_add_entity(cells).collect()
            },
            delete_holders: World::delete_any::<SparseSet<Cell<E>>>,
            clear_storage: |world| view_mut::<E>(world).clear(),
            noticing,
        }
    }
}

struct MakeKind;

impl Visitor for MakeKind {
    type Output = Kind;

    fn visit<const N: u32, V: Plain>(self) -> Kind {
        let noticing = if const { N < C0 } { Some(Noticing::of::<Numbered<N, V>>()) } else { None };
        Kind::typed::<Numbered<N, V>>(noticing)
    }
}

impl OwningVisitor for MakeKind {
    type Output = Kind;

    fn visit_owning<const N: u32>(self) -> Kind {
        Kind::typed::<Numbered<N, Owned>>(Some(Noticing::of::<Numbered<N, Owned>>()))
    }
}

/// The calls that take a tuple.
pub struct TwoKinds {
    pub add: fn(&mut World, EntityId, &[Value]),
    pub delete: fn(&mut World, EntityId),
    pub spawn_many: fn(&mut World, &Batch) -> Vec<EntityId>,
}

pub struct MakeTwoKinds;

impl TwoTypes for MakeTwoKinds {
    type Output = TwoKinds;

    fn two<X: Entry, Y: Entry>(self) -> TwoKinds {
        fn both<X: Entry, Y: Entry>(values: &[Value], index: usize) -> (Cell<X>, Cell<Y>) {
            (cell(&values[0], index), cell(&values[1], index))
        }
        TwoKinds {
            add: |world, entity, values| world.add_component(entity, both::<X, Y>(values, 0)),
            delete: World::delete_component::<(Cell<X>, Cell<Y>)>,
            spawn_many: |world, batch| {
                let tuples = (0..batch.count).map(|index| both::<X, Y>(batch.values, index));
                world.bulk_add_entity(tuples).collect()
            },
        }
    }
}
