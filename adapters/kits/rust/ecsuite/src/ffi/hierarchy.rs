//! The functions of the hierarchy table.

use super::bridge::{RawWorld, host, id_at, terms_at};
use crate::sys::*;
use crate::{Entity, World};

pub unsafe extern "C" fn children<W: World>(
    raw: RawWorld,
    pair: *const ecsuite_id,
    sink: *const ecsuite_entity_sink,
) -> ecsuite_status {
    host::<W>(raw).list(sink, |world| world.children(id_at(pair)))
}

pub unsafe extern "C" fn place<W: World>(
    raw: RawWorld,
    entity: Entity,
    pair: *const ecsuite_id,
    index: u64,
) -> ecsuite_status {
    let index = index.try_into().unwrap_or(usize::MAX);
    host::<W>(raw).run(|world| world.place(entity, id_at(pair), index))
}

pub unsafe extern "C" fn descendants<W: World>(
    raw: RawWorld,
    pair: *const ecsuite_id,
    sink: *const ecsuite_entity_sink,
) -> ecsuite_status {
    host::<W>(raw).list(sink, |world| world.descendants(id_at(pair)))
}

pub unsafe extern "C" fn walk<W: World>(
    raw: RawWorld,
    terms: *const ecsuite_term,
    count: usize,
    sink: *const ecsuite_entity_sink,
) -> ecsuite_status {
    host::<W>(raw).list(sink, |world| world.walk(&terms_at(terms, count)))
}
