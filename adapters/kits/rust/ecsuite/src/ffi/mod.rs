//! The C side of the ABI. Everything unsafe here rests on the suite keeping the contract of the
//! headers in `<ecsuite/...>`: its pointers are valid, and its lengths right.
#![allow(unsafe_op_in_unsafe_fn)]

mod bridge;
mod calls;
mod changes;
mod commands;
mod events;
mod hierarchy;

use crate::World;
use crate::sys::*;
use crate::timed::Job;
pub(crate) use bridge::{guard, items};
use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr::{from_ref, null};

/// A table that is made at compile time, and so lasts as long as the plug-in. It must name every
/// function that the header has.
macro_rules! table {
    ($table:ident { $($slot:ident: $function:expr),* $(,)? }) => {
        const { &$table { size: size_of::<$table>() as u32, $($slot: Some($function)),* } }
            as *const $table as *const c_void
    };
}

unsafe extern "C" fn run_timed<W: World>(job: *const ecsuite_job) -> *const c_char {
    let job = &*job.cast::<Job>();
    let outcome = guard(|| W::TIMED.map_or(Err(c"it has no timed loops"), |run| run(job)));
    outcome.err().map_or(null(), CStr::as_ptr)
}

unsafe extern "C" fn extension<W: World>(id: *const c_char) -> *const c_void {
    let bulk = table!(ecsuite_bulk {
        count: calls::count::<W>,
        clear: calls::clear::<W>,
        spawn_many: calls::spawn_many::<W>,
        destroy_many: calls::destroy_many::<W>,
        destroy_matching: calls::destroy_matching::<W>,
        remove_matching: calls::remove_matching::<W>,
        add_several: calls::add_several::<W>,
        remove_several: calls::remove_several::<W>,
    });
    let caches = table!(ecsuite_caches {
        query_new: calls::query_new::<W>,
        query_run: calls::query_run::<W>,
        query_free: calls::query_free::<W>,
        reference_new: calls::reference_new::<W>,
        reference_get: calls::reference_get::<W>,
        reference_free: calls::reference_free::<W>,
    });
    let storage = table!(ecsuite_storage {
        list_ids: calls::list_ids::<W>,
        address: calls::address::<W>,
        table_of: calls::table_of::<W>,
    });
    let masks = table!(ecsuite_masks {
        spawn: calls::mask_spawn::<W>,
        read: calls::mask_read::<W>,
        test: calls::mask_test::<W>,
        query: calls::mask_query::<W>,
    });
    let growth = table!(ecsuite_growth {
        capacity: calls::capacity::<W>,
        pool_capacity: calls::pool_capacity::<W>,
        bytes: calls::bytes::<W>,
        reserve: calls::reserve::<W>,
        reset: calls::reset::<W>,
    });
    let pairs = table!(ecsuite_pairs {
        list_pairs: calls::list_pairs::<W>,
        destroy_children: calls::destroy_children::<W>,
        destroy_type: calls::destroy_type::<W>,
    });
    let commands = table!(ecsuite_commands {
        rent: commands::rent::<W>,
        record: commands::record::<W>,
        flush_all: commands::flush_all::<W>,
        flush_batches: commands::flush_batches::<W>,
        give_back: commands::give_back::<W>,
        clear: commands::clear_buffers::<W>,
        rented: commands::rented::<W>,
        queued: commands::queued::<W>,
        buffer_id: commands::buffer_id::<W>,
    });
    let events = table!(ecsuite_events {
        observe: events::observe::<W>,
        drain: events::drain::<W>,
        unobserve: events::unobserve::<W>,
    });
    let changes = table!(ecsuite_changes {
        track: changes::track::<W>,
        poll: changes::poll::<W>,
        untrack: changes::untrack::<W>,
        write_matching: changes::write_matching::<W>,
        write_named: changes::write_named::<W>,
    });
    let hierarchy = table!(ecsuite_hierarchy {
        children: hierarchy::children::<W>,
        place: hierarchy::place::<W>,
        descendants: hierarchy::descendants::<W>,
        walk: hierarchy::walk::<W>,
    });
    let ownership = table!(ecsuite_ownership { use_ledger: calls::use_ledger });
    let timed = W::TIMED.map_or(null(), |_| table!(ecsuite_timed { run: run_timed::<W> }));
    let game = const { &W::GAME }.as_ref().map_or(null(), |steps| from_ref(steps).cast());
    let tables = [
        (ECSUITE_BULK, bulk),
        (ECSUITE_CACHES, caches),
        (ECSUITE_STORAGE, storage),
        (ECSUITE_MASKS, masks),
        (ECSUITE_GROWTH, growth),
        (ECSUITE_PAIRS, pairs),
        (ECSUITE_COMMANDS, commands),
        (ECSUITE_EVENTS, events),
        (ECSUITE_CHANGES, changes),
        (ECSUITE_HIERARCHY, hierarchy),
        (ECSUITE_OWNERSHIP, ownership),
        (ECSUITE_TIMED, timed),
        (ECSUITE_GAME, game),
    ];
    tables.iter().find(|(name, _)| *name == CStr::from_ptr(id)).map_or(null(), |found| found.1)
}

fn leak_text(text: &str) -> *const c_char {
    CString::new(text).expect("an adapter's texts hold no NUL").into_raw()
}

/// The address of a new core table, which is never freed.
pub fn describe<W: World>() -> usize {
    let borrowed = ["iteration-changes", "undefined", "a query borrows the world, in safe Rust"];
    let declared = W::DECLARATIONS.iter().map(|line| [line.topic, line.value, line.source]);
    let lines = declared.chain([borrowed]).map(|line| line.map(leak_text)).chain([[null(); 3]]);
    let declarations =
        lines.map(|[topic, value, source]| ecsuite_declaration { topic, value, source });
    let table = ecsuite_adapter {
        abi_version: ECSUITE_ABI_VERSION,
        size: size_of::<ecsuite_adapter>() as u32,
        name: leak_text(W::NAME),
        version: leak_text(W::VERSION),
        build: leak_text(if cfg!(debug_assertions) { "debug" } else { "release" }),
        features: leak_text(&W::FEATURES.join(" ")),
        declarations: declarations.collect::<Vec<_>>().leak().as_ptr(),
        extension: Some(extension::<W>),
        offers: Some(calls::offers::<W>),
        world_new: Some(calls::world_new::<W>),
        world_free: Some(calls::world_free::<W>),
        define: Some(calls::define::<W>),
        spawn: Some(calls::spawn::<W>),
        destroy: Some(calls::destroy::<W>),
        alive: Some(calls::alive::<W>),
        set: Some(calls::set::<W>),
        get: Some(calls::get::<W>),
        has: Some(calls::has::<W>),
        remove: Some(calls::remove::<W>),
        query: Some(calls::query::<W>),
        add: Some(calls::add::<W>),
        end_frame: Some(calls::end_frame::<W>),
    };
    Box::into_raw(Box::new(table)) as usize
}
