//! The value of the owning types, which tells the suite's ledger when it is made, cloned or dropped.

use crate::catalogue::Content;
use crate::{Value, sys};
use std::sync::OnceLock;

pub(crate) static LEDGER: OnceLock<sys::ecsuite_ledger> = OnceLock::new();

/// Owns the resource of its number. The default owns nothing.
#[derive(Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Owned(i32);

impl Owned {
    fn new(number: i32) -> Self {
        if let Some(made) = LEDGER.get().and_then(|ledger| ledger.made) {
            // SAFETY: the suite's ledger lasts as long as the process.
            unsafe { made(number) }
        }
        Self(number)
    }
}

impl Clone for Owned {
    fn clone(&self) -> Self {
        Self::new(self.0)
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        if let Some(dropped) = LEDGER.get().and_then(|ledger| ledger.dropped) {
            // SAFETY: as in `new`.
            unsafe { dropped(self.0) }
        }
        // SAFETY: it is this value's own field. A plain store to a dying value would be left out.
        unsafe { (&raw mut self.0).write_volatile(sys::ECSUITE_DROPPED) }
    }
}

impl Content for Owned {
    fn read(value: &Value, index: usize) -> Self {
        Self::new(value.read(index))
    }

    fn blank() -> Self {
        Self::default()
    }

    fn column_bytes(column: &[Self]) -> &[u8] {
        // SAFETY: each is an i32, which has no padding.
        unsafe { std::slice::from_raw_parts(column.as_ptr().cast(), size_of_val(column)) }
    }
}
