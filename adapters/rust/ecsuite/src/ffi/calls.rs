//! The functions of every table but that of commands.

use super::bridge::{Hosted, IdSink, Out, RawValue, Visitor, guard, items};
use crate::{Batch, Capacity, Config, Entity, Id, Term, Type, World};

#[repr(C)]
pub struct RawConfig {
    size: u32,
    conflicts: u32,
    growth: u32,
    pool_buckets: u32,
    initial_capacity: u64,
    growth_step: u64,
}

const GROW_STEP: u32 = 2;

#[repr(C)]
pub struct RawBatch {
    count: usize,
    values: *const RawValue,
    value_count: usize,
    uniform: bool,
}

/// What the suite holds as a cached query.
pub struct Cached {
    key: usize,
    terms: Vec<Term>,
}

pub unsafe extern "C" fn offers<W: World>(kind: &Type) -> bool {
    guard(|| W::offers(kind))
}

pub unsafe extern "C" fn world_new<W: World>(raw: &RawConfig, out: Out<Box<Hosted<W>>>) -> i32 {
    let config = Config {
        step_growth: raw.growth == GROW_STEP,
        initial_capacity: raw.initial_capacity,
        growth_step: raw.growth_step,
        pool_buckets: raw.pool_buckets,
    };
    let made = guard(|| W::new(config)).map(|world| out.write(Box::new(Hosted::new(world))));
    made.err().map_or(0, |status| status as i32)
}

pub unsafe extern "C" fn world_free<W: World>(host: Box<Hosted<W>>) {
    guard(|| drop(host));
}

pub unsafe extern "C" fn define<W: World>(host: &Hosted<W>, kind: &Type) -> i32 {
    host.note_size(kind);
    host.run(|world| world.define(kind))
}

pub unsafe extern "C" fn spawn<W: World>(
    host: &Hosted<W>,
    values: *const RawValue,
    count: usize,
    out: Out<Entity>,
) -> i32 {
    let values = unsafe { host.values(values, count, 1) };
    host.answer(out, |world| world.spawn(&values))
}

pub unsafe extern "C" fn set<W: World>(
    host: &Hosted<W>,
    entity: Entity,
    id: &Id,
    data: *const u8,
) -> i32 {
    host.run(|world| world.set(entity, unsafe { host.value(*id, data, 1) }))
}

pub unsafe extern "C" fn get<W: World>(
    host: &Hosted<W>,
    entity: Entity,
    id: &Id,
    data: *mut u8,
) -> i32 {
    let data = unsafe { std::slice::from_raw_parts_mut(data, host.size_of(*id)) };
    host.run(|world| world.get(entity, *id, data))
}

pub unsafe extern "C" fn destroy<W: World>(host: &Hosted<W>, entity: Entity) -> i32 {
    host.run(|world| world.destroy(entity))
}

pub unsafe extern "C" fn alive<W: World>(host: &Hosted<W>, entity: Entity, out: Out<bool>) -> i32 {
    host.answer(out, |world| world.alive(entity))
}

pub unsafe extern "C" fn has<W: World>(
    host: &Hosted<W>,
    entity: Entity,
    id: &Id,
    out: Out<bool>,
) -> i32 {
    host.answer(out, |world| world.has(entity, *id))
}

pub unsafe extern "C" fn remove<W: World>(host: &Hosted<W>, entity: Entity, id: &Id) -> i32 {
    host.run(|world| world.remove(entity, *id))
}

pub unsafe extern "C" fn add<W: World>(host: &Hosted<W>, entity: Entity, id: &Id) -> i32 {
    host.run(|world| world.add(entity, unsafe { host.value(*id, std::ptr::null(), 1) }))
}

pub unsafe extern "C" fn query<W: World>(
    host: &Hosted<W>,
    terms: *const Term,
    count: usize,
    visitor: &Visitor,
) -> i32 {
    let terms = unsafe { items(terms, count) };
    host.run(|world| world.query(terms, &mut host.rows(terms, visitor)))
}

pub unsafe extern "C" fn count<W: World>(host: &Hosted<W>, out: Out<u64>) -> i32 {
    host.answer(out, W::count)
}

pub unsafe extern "C" fn clear<W: World>(host: &Hosted<W>, entity: Entity) -> i32 {
    host.run(|world| world.clear(entity))
}

pub unsafe extern "C" fn spawn_many<W: World>(
    host: &Hosted<W>,
    raw: &RawBatch,
    out: *mut Entity,
) -> i32 {
    let values = unsafe { host.values(raw.values, raw.value_count, raw.count) };
    let batch = Batch { count: raw.count, values: &values, uniform: raw.uniform };
    unsafe { host.spawn(out, raw.count, |world| world.spawn_many(&batch)) }
}

pub unsafe extern "C" fn destroy_many<W: World>(
    host: &Hosted<W>,
    entities: *const Entity,
    count: usize,
) -> i32 {
    host.run(|world| world.destroy_many(unsafe { items(entities, count) }))
}

pub unsafe extern "C" fn destroy_matching<W: World>(
    host: &Hosted<W>,
    terms: *const Term,
    count: usize,
) -> i32 {
    host.run(|world| world.destroy_matching(unsafe { items(terms, count) }))
}

pub unsafe extern "C" fn remove_matching<W: World>(
    host: &Hosted<W>,
    terms: *const Term,
    count: usize,
    id: &Id,
) -> i32 {
    host.run(|world| world.remove_matching(unsafe { items(terms, count) }, *id))
}

pub unsafe extern "C" fn query_new<W: World>(
    host: &Hosted<W>,
    terms: *const Term,
    count: usize,
    out: Out<Box<Cached>>,
) -> i32 {
    let terms = unsafe { items(terms, count) }.to_vec();
    host.answer(out, |world| Ok(Box::new(Cached { key: world.query_new(&terms)?, terms })))
}

pub unsafe extern "C" fn query_run<W: World>(
    host: &Hosted<W>,
    query: &Cached,
    visitor: &Visitor,
) -> i32 {
    host.run(|world| world.query_run(query.key, &mut host.rows(&query.terms, visitor)))
}

pub unsafe extern "C" fn query_free<W: World>(host: &Hosted<W>, query: Box<Cached>) {
    host.run(|world| world.query_free(query.key));
}

pub unsafe extern "C" fn list_ids<W: World>(
    host: &Hosted<W>,
    entity: Entity,
    sink: &IdSink,
) -> i32 {
    host.run(|world| world.list_ids(entity).map(|ids| sink.take(ids)))
}

pub unsafe extern "C" fn address<W: World>(
    host: &Hosted<W>,
    entity: Entity,
    id: &Id,
    out: Out<u64>,
) -> i32 {
    host.answer(out, |world| Ok(world.address(entity, *id)? as u64))
}

pub unsafe extern "C" fn table_of<W: World>(
    host: &Hosted<W>,
    entity: Entity,
    out: Out<u64>,
) -> i32 {
    host.answer(out, |world| world.table_of(entity))
}

pub unsafe extern "C" fn mask_spawn<W: World>(
    host: &Hosted<W>,
    types: *const u32,
    type_count: usize,
    count: usize,
    out: *mut Entity,
) -> i32 {
    let types = unsafe { items(types, type_count) };
    unsafe { host.spawn(out, count, |world| world.mask_spawn(types, count)) }
}

pub unsafe extern "C" fn mask_read<W: World>(
    host: &Hosted<W>,
    entity: Entity,
    sink: &IdSink,
) -> i32 {
    host.run(|world| world.mask_read(entity).map(|ids| sink.take(ids)))
}

pub unsafe extern "C" fn mask_test<W: World>(
    host: &Hosted<W>,
    entity: Entity,
    types: *const u32,
    type_count: usize,
    out: Out<bool>,
) -> i32 {
    host.answer(out, |world| world.mask_test(entity, unsafe { items(types, type_count) }))
}

pub unsafe extern "C" fn mask_query<W: World>(
    host: &Hosted<W>,
    types: *const u32,
    type_count: usize,
    visitor: &Visitor,
) -> i32 {
    let types = unsafe { items(types, type_count) };
    host.run(|world| world.mask_query(types, &mut host.rows(&[], visitor)))
}

pub unsafe extern "C" fn capacity<W: World>(host: &Hosted<W>, out: Out<Capacity>) -> i32 {
    host.answer(out, W::capacity)
}

pub unsafe extern "C" fn pool_capacity<W: World>(
    host: &Hosted<W>,
    number: u32,
    out: Out<u64>,
) -> i32 {
    host.answer(out, |world| world.pool_capacity(number))
}

pub unsafe extern "C" fn bytes<W: World>(host: &Hosted<W>, out: Out<u64>) -> i32 {
    host.answer(out, W::bytes)
}

pub unsafe extern "C" fn reserve<W: World>(host: &Hosted<W>, more: u64) -> i32 {
    host.run(|world| world.reserve(more))
}

pub unsafe extern "C" fn reset<W: World>(host: &Hosted<W>, shrink: bool) -> i32 {
    host.run(|world| world.reset(shrink))
}

pub unsafe extern "C" fn list_pairs<W: World>(
    host: &Hosted<W>,
    entity: Entity,
    pattern: &Id,
    sink: &IdSink,
) -> i32 {
    host.run(|world| world.list_pairs(entity, *pattern).map(|ids| sink.take(ids)))
}

pub unsafe extern "C" fn destroy_children<W: World>(host: &Hosted<W>, pair: &Id) -> i32 {
    host.run(|world| world.destroy_children(*pair))
}

pub unsafe extern "C" fn destroy_type<W: World>(host: &Hosted<W>, number: u32) -> i32 {
    host.run(|world| world.destroy_type(number))
}
