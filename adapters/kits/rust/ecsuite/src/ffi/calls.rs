//! The functions of the tables that have no file of their own.

use super::bridge::*;
use crate::owned::LEDGER;
use crate::sys::*;
use crate::{Batch, Capacity, Config, Entity, Id, Term, World};
use std::ffi::c_void;
use std::mem::offset_of;

/// What the suite holds as a cached query.
struct Cached {
    key: usize,
    terms: Vec<Term>,
}

/// What the suite holds as a reference.
struct Reference {
    key: usize,
    id: Id,
}

pub unsafe extern "C" fn offers<W: World>(kind: *const ecsuite_type) -> bool {
    guard(|| W::offers(&type_at(kind)))
}

pub unsafe extern "C" fn world_new<W: World>(
    config: *const ecsuite_world_config,
    out: *mut RawWorld,
) -> ecsuite_status {
    // An older suite's config ends before this field.
    let tells_order = (*config).size as usize > offset_of!(ecsuite_world_config, orders_children);
    let config = Config {
        step_growth: (*config).growth == ECSUITE_GROW_STEP,
        initial_capacity: (*config).initial_capacity,
        growth_step: (*config).growth_step,
        pool_buckets: (*config).pool_buckets,
        orders_children: tells_order && (*config).orders_children,
    };
    status_of(guard(|| W::new(config)).map(|world| out.write(hand_over(Hosted::new(world)))))
}

pub unsafe extern "C" fn world_free<W: World>(raw: RawWorld) {
    guard(|| drop(take_back::<Hosted<W>, _>(raw)));
}

pub unsafe extern "C" fn end_frame<W: World>(raw: RawWorld) -> ecsuite_status {
    host::<W>(raw).run(W::end_frame)
}

pub unsafe extern "C" fn define<W: World>(
    raw: RawWorld,
    kind: *const ecsuite_type,
) -> ecsuite_status {
    let (host, kind) = (host::<W>(raw), type_at(kind));
    host.note_size(&kind);
    host.run(|world| world.define(&kind))
}

pub unsafe extern "C" fn spawn<W: World>(
    raw: RawWorld,
    values: *const ecsuite_value,
    count: usize,
    out: *mut Entity,
) -> ecsuite_status {
    let host = host::<W>(raw);
    host.answer(out, |world| world.spawn(&host.values(values, count, 1)))
}

pub unsafe extern "C" fn set<W: World>(
    raw: RawWorld,
    entity: Entity,
    id: *const ecsuite_id,
    data: *const c_void,
) -> ecsuite_status {
    let host = host::<W>(raw);
    host.run(|world| world.set(entity, host.value(id_at(id), data, 1)))
}

pub unsafe extern "C" fn get<W: World>(
    raw: RawWorld,
    entity: Entity,
    id: *const ecsuite_id,
    data: *mut c_void,
) -> ecsuite_status {
    let (host, id) = (host::<W>(raw), id_at(id));
    host.run(|world| world.get(entity, id, host.room(id, data)))
}

pub unsafe extern "C" fn destroy<W: World>(raw: RawWorld, entity: Entity) -> ecsuite_status {
    host::<W>(raw).run(|world| world.destroy(entity))
}

pub unsafe extern "C" fn alive<W: World>(
    raw: RawWorld,
    entity: Entity,
    out: *mut bool,
) -> ecsuite_status {
    host::<W>(raw).answer(out, |world| world.alive(entity))
}

pub unsafe extern "C" fn has<W: World>(
    raw: RawWorld,
    entity: Entity,
    id: *const ecsuite_id,
    out: *mut bool,
) -> ecsuite_status {
    host::<W>(raw).answer(out, |world| world.has(entity, id_at(id)))
}

pub unsafe extern "C" fn remove<W: World>(
    raw: RawWorld,
    entity: Entity,
    id: *const ecsuite_id,
) -> ecsuite_status {
    host::<W>(raw).run(|world| world.remove(entity, id_at(id)))
}

pub unsafe extern "C" fn add<W: World>(
    raw: RawWorld,
    entity: Entity,
    id: *const ecsuite_id,
) -> ecsuite_status {
    let host = host::<W>(raw);
    host.run(|world| world.add(entity, host.value(id_at(id), std::ptr::null(), 1)))
}

pub unsafe extern "C" fn query<W: World>(
    raw: RawWorld,
    terms: *const ecsuite_term,
    count: usize,
    visitor: *const ecsuite_visitor,
) -> ecsuite_status {
    let (host, terms) = (host::<W>(raw), terms_at(terms, count));
    host.run(|world| world.query(&terms, &mut host.rows(&terms, visitor)))
}

pub unsafe extern "C" fn count<W: World>(raw: RawWorld, out: *mut u64) -> ecsuite_status {
    host::<W>(raw).answer(out, W::count)
}

pub unsafe extern "C" fn clear<W: World>(raw: RawWorld, entity: Entity) -> ecsuite_status {
    host::<W>(raw).run(|world| world.clear(entity))
}

pub unsafe extern "C" fn add_several<W: World>(
    raw: RawWorld,
    entity: Entity,
    values: *const ecsuite_value,
    count: usize,
) -> ecsuite_status {
    let host = host::<W>(raw);
    host.run(|world| world.add_several(entity, &host.values(values, count, 1)))
}

pub unsafe extern "C" fn remove_several<W: World>(
    raw: RawWorld,
    entity: Entity,
    ids: *const ecsuite_id,
    count: usize,
) -> ecsuite_status {
    let ids: Vec<_> = items(ids, count).iter().map(|id| id_at(id)).collect();
    host::<W>(raw).run(|world| world.remove_several(entity, &ids))
}

pub unsafe extern "C" fn spawn_many<W: World>(
    raw: RawWorld,
    batch: *const ecsuite_batch,
    out: *mut Entity,
) -> ecsuite_status {
    let host = host::<W>(raw);
    let ecsuite_batch { count, values, value_count, uniform } = *batch;
    let values = &host.values(values, value_count, count);
    host.spawn(out, count, |world| world.spawn_many(&Batch { count, values, uniform }))
}

pub unsafe extern "C" fn destroy_many<W: World>(
    raw: RawWorld,
    entities: *const Entity,
    count: usize,
) -> ecsuite_status {
    host::<W>(raw).run(|world| world.destroy_many(items(entities, count)))
}

pub unsafe extern "C" fn destroy_matching<W: World>(
    raw: RawWorld,
    terms: *const ecsuite_term,
    count: usize,
) -> ecsuite_status {
    host::<W>(raw).run(|world| world.destroy_matching(&terms_at(terms, count)))
}

pub unsafe extern "C" fn remove_matching<W: World>(
    raw: RawWorld,
    terms: *const ecsuite_term,
    count: usize,
    id: *const ecsuite_id,
) -> ecsuite_status {
    host::<W>(raw).run(|world| world.remove_matching(&terms_at(terms, count), id_at(id)))
}

pub unsafe extern "C" fn query_new<W: World>(
    raw: RawWorld,
    terms: *const ecsuite_term,
    count: usize,
    out: *mut *mut ecsuite_query,
) -> ecsuite_status {
    let terms = terms_at(terms, count);
    host::<W>(raw)
        .answer(out, |world| Ok(hand_over(Cached { key: world.query_new(&terms)?, terms })))
}

pub unsafe extern "C" fn query_run<W: World>(
    raw: RawWorld,
    query: *mut ecsuite_query,
    visitor: *const ecsuite_visitor,
) -> ecsuite_status {
    let (host, query) = (host::<W>(raw), &*query.cast::<Cached>());
    host.run(|world| world.query_run(query.key, &mut host.rows(&query.terms, visitor)))
}

pub unsafe extern "C" fn query_free<W: World>(raw: RawWorld, query: *mut ecsuite_query) {
    host::<W>(raw).run(|world| world.query_free(take_back::<Cached, _>(query).key));
}

pub unsafe extern "C" fn reference_new<W: World>(
    raw: RawWorld,
    entity: Entity,
    id: *const ecsuite_id,
    out: *mut *mut ecsuite_reference,
) -> ecsuite_status {
    let id = id_at(id);
    host::<W>(raw)
        .answer(out, |world| Ok(hand_over(Reference { key: world.reference_new(entity, id)?, id })))
}

pub unsafe extern "C" fn reference_get<W: World>(
    raw: RawWorld,
    reference: *mut ecsuite_reference,
    data: *mut c_void,
) -> ecsuite_status {
    let (host, reference) = (host::<W>(raw), &*reference.cast::<Reference>());
    host.run(|world| world.reference_get(reference.key, host.room(reference.id, data)))
}

pub unsafe extern "C" fn reference_free<W: World>(
    raw: RawWorld,
    reference: *mut ecsuite_reference,
) {
    host::<W>(raw).run(|world| world.reference_free(take_back::<Reference, _>(reference).key));
}

pub unsafe extern "C" fn list_ids<W: World>(
    raw: RawWorld,
    entity: Entity,
    sink: *const ecsuite_id_sink,
) -> ecsuite_status {
    host::<W>(raw).run(|world| world.list_ids(entity).map(|ids| give_ids(sink, ids)))
}

pub unsafe extern "C" fn address<W: World>(
    raw: RawWorld,
    entity: Entity,
    id: *const ecsuite_id,
    out: *mut u64,
) -> ecsuite_status {
    host::<W>(raw).answer(out, |world| Ok(world.address(entity, id_at(id))? as u64))
}

pub unsafe extern "C" fn table_of<W: World>(
    raw: RawWorld,
    entity: Entity,
    out: *mut u64,
) -> ecsuite_status {
    host::<W>(raw).answer(out, |world| world.table_of(entity))
}

pub unsafe extern "C" fn mask_spawn<W: World>(
    raw: RawWorld,
    types: *const u32,
    type_count: usize,
    count: usize,
    out: *mut Entity,
) -> ecsuite_status {
    host::<W>(raw).spawn(out, count, |world| world.mask_spawn(items(types, type_count), count))
}

pub unsafe extern "C" fn mask_read<W: World>(
    raw: RawWorld,
    entity: Entity,
    sink: *const ecsuite_id_sink,
) -> ecsuite_status {
    host::<W>(raw).run(|world| world.mask_read(entity).map(|ids| give_ids(sink, ids)))
}

pub unsafe extern "C" fn mask_test<W: World>(
    raw: RawWorld,
    entity: Entity,
    types: *const u32,
    type_count: usize,
    out: *mut bool,
) -> ecsuite_status {
    host::<W>(raw).answer(out, |world| world.mask_test(entity, items(types, type_count)))
}

pub unsafe extern "C" fn mask_query<W: World>(
    raw: RawWorld,
    types: *const u32,
    type_count: usize,
    visitor: *const ecsuite_visitor,
) -> ecsuite_status {
    let host = host::<W>(raw);
    host.run(|world| world.mask_query(items(types, type_count), &mut host.rows(&[], visitor)))
}

pub unsafe extern "C" fn capacity<W: World>(
    raw: RawWorld,
    out: *mut ecsuite_capacity,
) -> ecsuite_status {
    host::<W>(raw).answer(out, |world| {
        let Capacity { capacity, slots, pool_buckets } = world.capacity()?;
        Ok(ecsuite_capacity { capacity, slots, pool_buckets })
    })
}

pub unsafe extern "C" fn pool_capacity<W: World>(
    raw: RawWorld,
    number: u32,
    out: *mut u64,
) -> ecsuite_status {
    host::<W>(raw).answer(out, |world| world.pool_capacity(number))
}

pub unsafe extern "C" fn bytes<W: World>(raw: RawWorld, out: *mut u64) -> ecsuite_status {
    host::<W>(raw).answer(out, W::bytes)
}

pub unsafe extern "C" fn reserve<W: World>(raw: RawWorld, more: u64) -> ecsuite_status {
    host::<W>(raw).run(|world| world.reserve(more))
}

pub unsafe extern "C" fn reset<W: World>(raw: RawWorld, shrink: bool) -> ecsuite_status {
    host::<W>(raw).run(|world| world.reset(shrink))
}

pub unsafe extern "C" fn list_pairs<W: World>(
    raw: RawWorld,
    entity: Entity,
    pattern: *const ecsuite_id,
    sink: *const ecsuite_id_sink,
) -> ecsuite_status {
    host::<W>(raw)
        .run(|world| world.list_pairs(entity, id_at(pattern)).map(|ids| give_ids(sink, ids)))
}

pub unsafe extern "C" fn destroy_children<W: World>(
    raw: RawWorld,
    pair: *const ecsuite_id,
) -> ecsuite_status {
    host::<W>(raw).run(|world| world.destroy_children(id_at(pair)))
}

pub unsafe extern "C" fn destroy_type<W: World>(raw: RawWorld, number: u32) -> ecsuite_status {
    host::<W>(raw).run(|world| world.destroy_type(number))
}

pub unsafe extern "C" fn use_ledger(_: RawWorld, ledger: *const ecsuite_ledger) -> ecsuite_status {
    LEDGER.get_or_init(|| *ledger);
    status_of(Ok(()))
}
