//! The C side of the ABI. Everything unsafe here rests on the suite keeping the contract of the
//! headers in `<ecsuite/...>`: its pointers are valid, and its lengths right.

mod bridge;
mod calls;
mod commands;

use crate::World;
use crate::timed::Job;
use bridge::guard;
use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr::null;

const ABI_VERSION: u32 = 1;

type Function = *const c_void;

/// An extension's table: its size, then its functions in the order of its header.
#[repr(C)]
struct Table<const N: usize> {
    size: u32,
    functions: [Function; N],
}

#[repr(C)]
struct CoreTable {
    abi_version: u32,
    size: u32,
    name: *const c_char,
    version: *const c_char,
    build: *const c_char,
    features: *const c_char,
    declarations: *const [*const c_char; 3],
    functions: [Function; 14],
}

macro_rules! functions {
    ($world:ty; $($module:ident::$name:ident),* $(,)?) => {
        [$($module::$name::<$world> as Function),*]
    };
}

/// A table that is made at compile time, and so lasts as long as the plug-in.
macro_rules! table {
    ($($list:tt)*) => {
        const { &Table::new(functions!($($list)*)) } as *const Table<_> as *const c_void
    };
}

impl<const N: usize> Table<N> {
    const fn new(functions: [Function; N]) -> Self {
        Self { size: size_of::<Self>() as u32, functions }
    }
}

unsafe extern "C" fn run_timed<W: World>(job: &Job) -> *const c_char {
    let outcome = guard(|| W::TIMED.map_or(Err(c"it has no timed loops"), |run| run(job)));
    outcome.err().map_or(null(), CStr::as_ptr)
}

unsafe extern "C" fn extension<W: World>(id: *const c_char) -> *const c_void {
    match unsafe { CStr::from_ptr(id) }.to_bytes() {
        b"bulk/1" => table!(W; calls::count, calls::clear, calls::spawn_many, calls::destroy_many,
            calls::destroy_matching, calls::remove_matching),
        b"caches/1" => table!(W; calls::query_new, calls::query_run, calls::query_free),
        b"storage/1" => table!(W; calls::list_ids, calls::address, calls::table_of),
        b"masks/1" => table!(W; calls::mask_spawn, calls::mask_read, calls::mask_test,
            calls::mask_query),
        b"growth/1" => table!(W; calls::capacity, calls::pool_capacity, calls::bytes,
            calls::reserve, calls::reset),
        b"pairs/1" => table!(W; calls::list_pairs, calls::destroy_children, calls::destroy_type),
        b"commands/1" => table!(W; commands::rent, commands::record, commands::flush_all,
            commands::flush_batches, commands::give_back, commands::clear_buffers, commands::rented,
            commands::queued, commands::buffer_id),
        b"timed/1" if W::TIMED.is_some() => table!(W; self::run_timed),
        _ => null(),
    }
}

fn leak_text(text: &str) -> *const c_char {
    CString::new(text).expect("an adapter's texts hold no NUL").into_raw()
}

/// The address of a new core table, which is never freed.
pub fn describe<W: World>() -> usize {
    let borrowed = ["iteration-changes", "undefined", "a query borrows the world, in safe Rust"];
    let declared = W::DECLARATIONS.iter().map(|line| [line.topic, line.value, line.source]);
    let declarations = declared.chain([borrowed]).map(|line| line.map(leak_text));
    let table = CoreTable {
        abi_version: ABI_VERSION,
        size: size_of::<CoreTable>() as u32,
        name: leak_text(W::NAME),
        version: leak_text(W::VERSION),
        build: leak_text(if cfg!(debug_assertions) { "debug" } else { "release" }),
        features: leak_text(&W::FEATURES.join(" ")),
        declarations: declarations.chain([[null(); 3]]).collect::<Vec<_>>().leak().as_ptr(),
        functions: functions!(W; self::extension, calls::offers, calls::world_new,
            calls::world_free, calls::define, calls::spawn, calls::destroy, calls::alive,
            calls::set, calls::get, calls::has, calls::remove, calls::query, calls::add),
    };
    Box::into_raw(Box::new(table)) as usize
}
