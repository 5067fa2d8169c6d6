//! Write an ecsuite adapter in safe Rust: implement [`World`] for a wrapper around your library's
//! world, call [`export!`], and build a `cdylib`.
//!
//! A panic ends the case as a `crash`, with the panic's message. Every profile but `transactions`
//! can be claimed.

pub mod catalogue;
mod events;
mod ffi;
pub mod game;
mod owned;
pub mod shapes;
#[rustfmt::skip]
#[allow(dead_code, non_camel_case_types)]
mod sys;
pub mod timed;
mod types;
mod version;
mod world;

pub use bytemuck;
pub use catalogue::Type;
pub use events::{Event, EventKind, Log, Reaction};
pub use owned::Owned;
pub use types::*;
pub use world::World;

#[doc(hidden)]
pub use {ffi::describe, version::quoted_after};

/// Makes the crate a plug-in that serves this [`World`].
#[macro_export]
macro_rules! export {
    ($world:ty) => {
        #[unsafe(no_mangle)]
        pub extern "C" fn ecsuite_adapter_entry() -> *const ::std::ffi::c_void {
            static TABLE: ::std::sync::OnceLock<usize> = ::std::sync::OnceLock::new();
            *TABLE.get_or_init($crate::describe::<$world>) as *const ::std::ffi::c_void
        }
    };
}
