//! The functions of the commands table.

use super::bridge::{Callback, Hosted, Out, RawValue, items};
use crate::{Command, Entity, Flushed, Placeholder, Recorded, Status, Subject, World};
use std::ffi::c_void;

#[repr(C)]
pub struct RawCommand {
    kind: u32,
    entity_is_pending: bool,
    entity: Entity,
    values: *const RawValue,
    pending: *const u32,
    value_count: usize,
}

const PENDING_TARGET: u32 = 1 << 0;
const PENDING_LINK: u32 = 1 << 1;

#[repr(C)]
pub struct RawSystemBatch {
    systems: *const i32,
    count: usize,
}

type SpawnSink = Callback<unsafe extern "C" fn(*mut c_void, Placeholder, Entity)>;

impl SpawnSink {
    /// Gives the number of commands skipped.
    fn take(&self, flushed: Flushed) -> u64 {
        for (placeholder, entity) in flushed.spawned {
            unsafe { (self.call)(self.context, placeholder, entity) };
        }
        flushed.skipped
    }
}

pub unsafe extern "C" fn rent<W: World>(host: &Hosted<W>, system: i32) -> i32 {
    host.run(|world| world.rent(system))
}

pub unsafe extern "C" fn record<W: World>(
    host: &Hosted<W>,
    system: i32,
    raw: &RawCommand,
    out: Out<Placeholder>,
) -> i32 {
    let values = unsafe { host.values(raw.values, raw.value_count, 1) };
    let marks = unsafe { items(raw.pending, raw.value_count) };
    let recorded = |(value, marks): (_, &u32)| Recorded {
        value,
        target_is_pending: marks & PENDING_TARGET != 0,
        link_is_pending: marks & PENDING_LINK != 0,
    };
    let values: Vec<_> = values.into_iter().zip(marks).map(recorded).collect();
    let subject = if raw.entity_is_pending {
        Subject::Pending(raw.entity)
    } else {
        Subject::Entity(raw.entity)
    };
    host.answer(out, |world| {
        let command = match raw.kind {
            0 => Command::Spawn(&values),
            1 => Command::Destroy(subject),
            2 => Command::Add(subject, values[0]),
            3 => Command::Set(subject, values[0]),
            4 => Command::Remove(subject, values[0]),
            5 => Command::Clear(subject),
            _ => return Err(Status::Unsupported),
        };
        world.record(system, &command)
    })
}

pub unsafe extern "C" fn flush_all<W: World>(
    host: &Hosted<W>,
    sink: &SpawnSink,
    skipped: Out<u64>,
) -> i32 {
    host.answer(skipped, |world| Ok(sink.take(world.flush_all()?)))
}

pub unsafe extern "C" fn flush_batches<W: World>(
    host: &Hosted<W>,
    batches: *const RawSystemBatch,
    count: usize,
    sink: &SpawnSink,
    skipped: Out<u64>,
) -> i32 {
    let systems = |batch: &RawSystemBatch| unsafe { items(batch.systems, batch.count) };
    let batches: Vec<_> = unsafe { items(batches, count) }.iter().map(systems).collect();
    host.answer(skipped, |world| Ok(sink.take(world.flush_batches(&batches)?)))
}

pub unsafe extern "C" fn give_back<W: World>(host: &Hosted<W>, system: i32) -> i32 {
    host.run(|world| world.give_back(system))
}

pub unsafe extern "C" fn clear_buffers<W: World>(host: &Hosted<W>) -> i32 {
    host.run(W::clear_buffers)
}

pub unsafe extern "C" fn rented<W: World>(host: &Hosted<W>, out: Out<u64>) -> i32 {
    host.answer(out, W::rented)
}

pub unsafe extern "C" fn queued<W: World>(host: &Hosted<W>, out: Out<u64>) -> i32 {
    host.answer(out, W::queued)
}

pub unsafe extern "C" fn buffer_id<W: World>(host: &Hosted<W>, system: i32, out: Out<i64>) -> i32 {
    host.answer(out, |world| world.buffer_id(system))
}
