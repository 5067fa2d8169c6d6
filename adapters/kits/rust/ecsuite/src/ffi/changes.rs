//! The functions of the changes table.

use super::bridge::{RawWorld, hand_over, host, id_at, take_back, terms_at};
use crate::sys::*;
use crate::{Change, Entity, Status, World};
use std::ffi::c_void;

/// What the suite holds as a tracker.
struct Tracker {
    key: usize,
}

pub unsafe extern "C" fn track<W: World>(
    raw: RawWorld,
    kind: u32,
    id: *const ecsuite_id,
    terms: *const ecsuite_term,
    count: usize,
    out: *mut *mut ecsuite_tracker,
) -> ecsuite_status {
    host::<W>(raw).answer(out, |world| {
        let change = match kind {
            ECSUITE_TRACK_ADDED => Change::Added,
            ECSUITE_TRACK_CHANGED => Change::Changed,
            ECSUITE_TRACK_REMOVED => Change::Removed,
            ECSUITE_TRACK_CHILDREN => Change::Children,
            _ => return Err(Status::Unsupported),
        };
        Ok(hand_over(Tracker { key: world.track(change, id_at(id), &terms_at(terms, count))? }))
    })
}

pub unsafe extern "C" fn poll<W: World>(
    raw: RawWorld,
    tracker: *mut ecsuite_tracker,
    sink: *const ecsuite_entity_sink,
) -> ecsuite_status {
    host::<W>(raw).list(sink, |world| world.poll((*tracker.cast::<Tracker>()).key))
}

pub unsafe extern "C" fn untrack<W: World>(raw: RawWorld, tracker: *mut ecsuite_tracker) {
    host::<W>(raw).run(|world| world.untrack(take_back::<Tracker, _>(tracker).key));
}

pub unsafe extern "C" fn write_matching<W: World>(
    raw: RawWorld,
    id: *const ecsuite_id,
    data: *const c_void,
    terms: *const ecsuite_term,
    count: usize,
) -> ecsuite_status {
    let host = host::<W>(raw);
    host.run(|world| world.write_matching(host.value(id_at(id), data, 1), &terms_at(terms, count)))
}

pub unsafe extern "C" fn write_named<W: World>(
    raw: RawWorld,
    entity: Entity,
    id: *const ecsuite_id,
    data: *const c_void,
) -> ecsuite_status {
    let host = host::<W>(raw);
    host.run(|world| world.write_named(entity, host.value(id_at(id), data, 1)))
}
