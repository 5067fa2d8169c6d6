//! The functions of the events table.

use super::bridge::{RawWorld, hand_over, host, id_at, raw_id, take_back};
use crate::sys::*;
use crate::{EventKind, Reaction, Status, World};

/// What the suite holds as an observer.
struct Observer {
    key: usize,
    /// The bytes that the suite reads from each event.
    value_size: usize,
}

pub unsafe extern "C" fn observe<W: World>(
    raw: RawWorld,
    kind: u32,
    id: *const ecsuite_id,
    reaction: *const ecsuite_command,
    out: *mut *mut ecsuite_observer,
) -> ecsuite_status {
    let (host, id) = (host::<W>(raw), id_at(id));
    host.answer(out, |world| {
        let (kind, value_size) = match kind {
            ECSUITE_ON_ADD => (EventKind::Add, 0),
            ECSUITE_ON_SET => (EventKind::Set, host.size_of(id)),
            ECSUITE_ON_REMOVE => (EventKind::Remove, host.size_of(id)),
            _ => return Err(Status::Unsupported),
        };
        let save =
            |raw: &ecsuite_command| Reaction::new(raw, host.values(raw.values, raw.value_count, 1));
        let reaction = reaction.as_ref().map(save).transpose()?;
        Ok(hand_over(Observer { key: world.observe(kind, id, reaction)?, value_size }))
    })
}

pub unsafe extern "C" fn drain<W: World>(
    raw: RawWorld,
    observer: *mut ecsuite_observer,
    sink: *const ecsuite_event_sink,
) -> ecsuite_status {
    let Observer { key, value_size } = *observer.cast();
    host::<W>(raw).run(|world| {
        for event in world.drain(key)? {
            let value = event.value();
            let size = value.data.len();
            assert!(
                value_size == 0 || size == value_size,
                "an event has {size} bytes, not {value_size}"
            );
            let data = value.pointer().as_ptr().cast();
            (*sink).event.unwrap()((*sink).context, event.entity, &raw_id(value.id), data);
        }
        Ok(())
    })
}

pub unsafe extern "C" fn unobserve<W: World>(raw: RawWorld, observer: *mut ecsuite_observer) {
    host::<W>(raw).run(|world| world.unobserve(take_back::<Observer, _>(observer).key));
}
