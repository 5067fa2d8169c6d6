//! `ChangeTracker`, and writes through queries.

use crate::kinds::Cell;
use ecsuite::catalogue::{Content, Plain, Visitor};
use ecsuite::shapes::{AnyEntry, Entry, Numbered, TwoTypes};
use ecsuite::{Answer, Change, Match, Status, Value};
use hecs::{ChangeTracker, Entity, With, Without, World};

pub type Tracker = Box<dyn FnMut(&mut World) -> Vec<Entity>>;

impl<E: AnyEntry> Clone for Cell<E> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<E: AnyEntry> PartialEq for Cell<E> {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_bytes() == other.0.as_bytes()
    }
}

pub struct MakeTracker(pub Change);

impl Visitor for MakeTracker {
    type Output = Tracker;

    fn visit<const N: u32, V: Plain>(self) -> Tracker {
        let mut tracker = ChangeTracker::<Cell<Numbered<N, V>>>::new();
        Box::new(move |world| {
            let mut changes = tracker.track(world);
            match self.0 {
                Change::Added => changes.added().map(|(entity, _)| entity).collect(),
                Change::Removed => changes.removed().map(|(entity, _)| entity).collect(),
                _ => changes.changed().map(|(entity, ..)| entity).collect(),
            }
        })
    }
}

/// To the entity that is named, or else to every holder.
pub struct Write<'a>(pub &'a mut World, pub Value<'a>, pub Option<Entity>);

impl Visitor for Write<'_> {
    type Output = Answer;

    fn visit<const N: u32, V: Plain>(self) -> Answer {
        let Self(world, value, named) = self;
        let write = |cell: &mut Cell<Numbered<N, V>>| cell.0 = value.read(0);
        match named {
            Some(entity) => write(world.query_one_mut::<&mut _>(entity).or(Err(Status::Absent))?),
            None => world.query_mut::<&mut _>().into_iter().for_each(write),
        }
        Ok(())
    }
}

/// To the holders that match one further term.
pub struct WriteWhere<'a>(pub &'a mut World, pub Value<'a>, pub Match);

impl TwoTypes for WriteWhere<'_> {
    type Output = ();

    fn two<X: Entry, Y: Entry>(self) {
        let Self(world, value, matching) = self;
        let write = |cell: &mut Cell<X>| cell.0 = value.read(0);
        if matching == Match::NoneOf {
            world.query_mut::<Without<&mut Cell<X>, &Cell<Y>>>().into_iter().for_each(write)
        } else {
            world.query_mut::<With<&mut Cell<X>, &Cell<Y>>>().into_iter().for_each(write)
        }
    }
}
