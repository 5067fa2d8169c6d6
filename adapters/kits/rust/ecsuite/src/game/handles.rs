use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicBool, Ordering};

/// The library's handle for each entity number, in memory that does not count as the library's.
pub struct Handles<Handle: 'static>(&'static mut [Handle]);

impl<Handle: Copy> Handles<Handle> {
    /// # Safety
    ///
    /// `room` has `count` words, which last as long as the process and have no other user.
    pub(super) unsafe fn claim(room: *mut u64, count: usize, filler: Handle) -> Self {
        static TAKEN: AtomicBool = AtomicBool::new(false);
        const { assert!(size_of::<Handle>() <= 8 && align_of::<Handle>() <= 8) };
        assert!(!TAKEN.swap(true, Ordering::Relaxed), "the game's handles were taken before");
        if count == 0 {
            return Self(&mut []);
        }
        let first = room.cast::<Handle>();
        (0..count).for_each(|index| unsafe { first.add(index).write(filler) });
        Self(unsafe { std::slice::from_raw_parts_mut(first, count) })
    }

    #[inline(always)]
    pub fn of(&self, entities: &[u32]) -> impl Iterator<Item = Handle> {
        let handles = &*self.0;
        entities.iter().map(move |&entity| handles[entity as usize])
    }
}

impl<Handle> Index<u32> for Handles<Handle> {
    type Output = Handle;

    #[inline(always)]
    fn index(&self, entity: u32) -> &Handle {
        &self.0[entity as usize]
    }
}

impl<Handle> IndexMut<u32> for Handles<Handle> {
    #[inline(always)]
    fn index_mut(&mut self, entity: u32) -> &mut Handle {
        &mut self.0[entity as usize]
    }
}
