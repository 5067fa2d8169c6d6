//! A storage's callbacks and its tracking, and writes through views.

use crate::bits;
use crate::kinds::{Cell, view, view_mut};
use ecsuite::catalogue::Content;
use ecsuite::shapes::{AnyEntry, Entry, TwoTypes};
use ecsuite::{Answer, Change, Event, EventKind, Id, Log, Match, Status, Value};
use shipyard::advanced::tracking::TrackingTimestamp;
use shipyard::{EntityId, Get, IntoIter, View, ViewMut, World, track};

pub type Tracker = Box<dyn FnMut(&World) -> Vec<EntityId>>;

/// The calls on one type.
#[derive(Clone, Copy)]
pub struct Noticing {
    /// Sets the storage's one callback of that kind, or with no log takes it away.
    pub listen: fn(&World, EventKind, Id, Option<Log>),
    pub track: fn(&mut World, Change) -> Tracker,
    /// To the entity that is named, or else to every holder.
    pub write: fn(&World, Value, Option<EntityId>) -> Answer,
}

impl Noticing {
    pub fn of<E: AnyEntry>() -> Self {
        Self { listen: listen::<E>, track: tracker::<E>, write: write::<E> }
    }
}

fn listen<E: AnyEntry>(world: &World, kind: EventKind, id: Id, log: Option<Log>) {
    let callback = log.map(|log| {
        move |entity, cell: &Cell<E>| log.push(Event::new(bits(entity), id, cell.0.as_bytes()))
    });
    let mut cells = view_mut::<E>(world);
    match (kind, callback) {
        (EventKind::Remove, Some(callback)) => cells.on_removal(callback),
        (EventKind::Remove, None) => _ = cells.take_on_removal(),
        (_, Some(callback)) => cells.on_insertion(callback),
        (_, None) => _ = cells.take_on_insertion(),
    }
}

/// A window leaves out its start, and the world's timestamp is that of its next call. So a borrow uses
/// it up.
fn window_start<E: AnyEntry>(world: &World) -> TrackingTimestamp {
    let start = world.get_tracking_timestamp();
    drop(view::<E>(world));
    start
}

/// Each tracker has a time window of its own, as each system of a workload has.
fn tracker<E: AnyEntry>(world: &mut World, change: Change) -> Tracker {
    const TRACKED: &str = "the storage has that tracking";
    match change {
        Change::Added => world.track_insertion::<Cell<E>>(),
        Change::Removed => world.track_removal::<Cell<E>>().track_deletion::<Cell<E>>(),
        _ => world.track_modification::<Cell<E>>(),
    };
    let mut since = window_start::<E>(world);
    Box::new(move |world| {
        let found = match change {
            Change::Added => {
                let mut cells = world.borrow::<View<Cell<E>, track::Insertion>>().expect(TRACKED);
                cells.override_last_insertion(since);
                cells.inserted().iter().ids().collect()
            }
            Change::Removed => {
                let cells = world.borrow::<View<Cell<E>, track::DeletionAndRemoval>>();
                let mut cells = cells.expect(TRACKED);
                cells.override_last_removal_or_deletion(since);
                // There is an entry for each loss.
                let mut losers: Vec<_> = cells.removed_or_deleted().collect();
                losers.sort_by_key(|&entity| bits(entity));
                losers.dedup();
                losers
            }
            _ => {
                let mut cells =
                    world.borrow::<View<Cell<E>, track::Modification>>().expect(TRACKED);
                cells.override_last_modification(since);
                cells.modified().iter().ids().collect()
            }
        };
        since = window_start::<E>(world);
        found
    })
}

/// Evaluates the body with a mutable view, whose type names the storage's tracking of modifications.
macro_rules! with_cells {
    ($world:expr, $entry:ty, $cells:ident => $body:expr) => {
        if view::<$entry>($world).is_tracking_modification() {
            let cells = $world.borrow::<ViewMut<Cell<$entry>, track::Modification>>();
            let mut $cells = cells.expect("nothing borrows the storage");
            $body
        } else {
            let mut $cells = view_mut::<$entry>($world);
            #[allow(unused_mut, reason = "this view hands out plain references")]
            let result = $body;
            result
        }
    };
}

fn write<E: AnyEntry>(world: &World, value: Value, named: Option<EntityId>) -> Answer {
    let fresh = || Content::read(&value, 0);
    with_cells!(world, E, cells => match named {
        Some(entity) => (&mut cells).get(entity).or(Err(Status::Absent))?.0 = fresh(),
        None => (&mut cells).iter().for_each(|mut cell| cell.0 = fresh()),
    });
    Ok(())
}

/// To the holders that match one further term, of another type.
pub struct WriteWhere<'a>(pub &'a World, pub Value<'a>, pub Match);

impl TwoTypes for WriteWhere<'_> {
    type Output = ();

    fn two<X: Entry, Y: Entry>(self) {
        let Self(world, value, matching) = self;
        let others = view::<Y>(world);
        with_cells!(world, X, cells => if matching == Match::NoneOf {
            (&mut cells, !&others).iter().for_each(|(mut cell, _)| cell.0 = value.read(0))
        } else {
            (&mut cells, &others).iter().for_each(|(mut cell, _)| cell.0 = value.read(0))
        })
    }
}
