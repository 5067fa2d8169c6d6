//! The functions of the commands table.

use super::bridge::{RawWorld, host, items};
use crate::sys::*;
use crate::{Command, Flushed, Placeholder, Recorded, Subject, World};

/// Gives the number of commands skipped.
unsafe fn give_spawns(sink: *const ecsuite_spawn_sink, flushed: Flushed) -> u64 {
    for (placeholder, entity) in flushed.spawned {
        (*sink).spawned.unwrap()((*sink).context, placeholder, entity);
    }
    flushed.skipped
}

pub unsafe extern "C" fn rent<W: World>(raw: RawWorld, system: i32) -> ecsuite_status {
    host::<W>(raw).run(|world| world.rent(system))
}

pub unsafe extern "C" fn record<W: World>(
    raw: RawWorld,
    system: i32,
    command: *const ecsuite_command,
    out: *mut Placeholder,
) -> ecsuite_status {
    let (host, command) = (host::<W>(raw), &*command);
    let values = host.values(command.values, command.value_count, 1);
    let marks = items(command.pending, command.value_count);
    let recorded = |(value, marks): (_, &u32)| Recorded {
        value,
        target_is_pending: marks & ECSUITE_PENDING_TARGET != 0,
        link_is_pending: marks & ECSUITE_PENDING_LINK != 0,
    };
    let values: Vec<_> = values.into_iter().zip(marks).map(recorded).collect();
    let subject = if command.entity_is_pending {
        Subject::Pending(command.entity)
    } else {
        Subject::Entity(command.entity)
    };
    host.answer(out, |world| {
        world.record(system, &Command::of_kind(command.kind, subject, &values)?)
    })
}

pub unsafe extern "C" fn flush_all<W: World>(
    raw: RawWorld,
    sink: *const ecsuite_spawn_sink,
    skipped: *mut u64,
) -> ecsuite_status {
    host::<W>(raw).answer(skipped, |world| Ok(give_spawns(sink, world.flush_all()?)))
}

pub unsafe extern "C" fn flush_batches<W: World>(
    raw: RawWorld,
    batches: *const ecsuite_system_batch,
    count: usize,
    sink: *const ecsuite_spawn_sink,
    skipped: *mut u64,
) -> ecsuite_status {
    let systems = |batch: &ecsuite_system_batch| items(batch.systems, batch.count);
    let batches: Vec<_> = items(batches, count).iter().map(systems).collect();
    host::<W>(raw).answer(skipped, |world| Ok(give_spawns(sink, world.flush_batches(&batches)?)))
}

pub unsafe extern "C" fn give_back<W: World>(raw: RawWorld, system: i32) -> ecsuite_status {
    host::<W>(raw).run(|world| world.give_back(system))
}

pub unsafe extern "C" fn clear_buffers<W: World>(raw: RawWorld) -> ecsuite_status {
    host::<W>(raw).run(W::clear_buffers)
}

pub unsafe extern "C" fn rented<W: World>(raw: RawWorld, out: *mut u64) -> ecsuite_status {
    host::<W>(raw).answer(out, W::rented)
}

pub unsafe extern "C" fn queued<W: World>(raw: RawWorld, out: *mut u64) -> ecsuite_status {
    host::<W>(raw).answer(out, W::queued)
}

pub unsafe extern "C" fn buffer_id<W: World>(
    raw: RawWorld,
    system: i32,
    out: *mut i64,
) -> ecsuite_status {
    host::<W>(raw).answer(out, |world| world.buffer_id(system))
}
