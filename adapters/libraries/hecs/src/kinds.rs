//! A component type for each catalogue entry, and hecs's typed calls on it.

use ecsuite::catalogue::{
    Content, OwningVisitor, Plain, Visitor, visit_named, visit_owning, visit_wide,
};
use ecsuite::shapes::{AnyEntry, Entry, Numbered, TwoTypes};
use ecsuite::{Answer, Owned, Status, Value};
use hecs::{
    ColumnBatchBuilder, CommandBuffer, ComponentError, Entity, EntityBuilder, EntityRef, TypeInfo,
    World,
};

pub struct Cell<E: AnyEntry>(pub E::Content);

type Reader<'a> = dyn FnMut(&[u8]) + 'a;

#[derive(Clone, Copy)]
pub struct Kind {
    pub info: TypeInfo,
    pub add_to: fn(&mut EntityBuilder, Value),
    pub held_by: fn(&EntityRef) -> bool,
    /// Shows the value where hecs keeps it.
    pub inspect: fn(EntityRef, &mut Reader) -> Answer,
    pub remove: fn(&mut World, Entity) -> Answer,
    pub defer_remove: fn(&mut CommandBuffer, Entity),
    pub write_column: fn(&ColumnBatchBuilder, Value, usize),
}

impl Kind {
    pub fn of(number: u32) -> Option<Self> {
        visit_named(number, MakeKind)
            .or_else(|| visit_wide(number, MakeKind))
            .or_else(|| visit_owning(number, MakeKind))
    }

    fn typed<E: AnyEntry>() -> Self {
        Self {
            info: TypeInfo::of::<Cell<E>>(),
            add_to: |builder, value| _ = builder.add(Cell::<E>(Content::read(&value, 0))),
            held_by: |entity| entity.has::<Cell<E>>(),
            inspect: |entity, reader| {
                let cell = entity.get::<&Cell<E>>().ok_or(Status::Absent)?;
                reader(cell.0.as_bytes());
                Ok(())
            },
            remove: |world, entity| {
                world.remove_one::<Cell<E>>(entity).map(drop).map_err(status_of)
            },
            defer_remove: |buffer, entity| buffer.remove_one::<Cell<E>>(entity),
            write_column: |builder, value, count| {
                let mut writer = builder.writer::<Cell<E>>().expect("the batch has this type");
                (0..count).for_each(|index| _ = writer.push(Cell(Content::read(&value, index))));
            },
        }
    }
}

fn status_of(error: ComponentError) -> Status {
    match error {
        ComponentError::NoSuchEntity => Status::Dead,
        ComponentError::MissingComponent(_) => Status::Refused,
    }
}

struct MakeKind;

impl Visitor for MakeKind {
    type Output = Kind;

    fn visit<const N: u32, V: Plain>(self) -> Kind {
        Kind::typed::<Numbered<N, V>>()
    }
}

impl OwningVisitor for MakeKind {
    type Output = Kind;

    fn visit_owning<const N: u32>(self) -> Kind {
        Kind::typed::<Numbered<N, Owned>>()
    }
}

pub struct RemoveTwo<'a>(pub &'a mut World, pub Entity);

impl TwoTypes for RemoveTwo<'_> {
    type Output = Answer;

    fn two<X: Entry, Y: Entry>(self) -> Answer {
        self.0.remove::<(Cell<X>, Cell<Y>)>(self.1).map(drop).map_err(status_of)
    }
}
