//! A game and the items of its batches, in the suite's own memory.

use super::{Handles, Vec3};
use crate::ffi::items;
use crate::sys::*;

#[repr(transparent)]
pub struct Game(ecsuite_game);

// SAFETY of what follows: only the suite makes these, and it keeps to <ecsuite/game.h>.
impl Game {
    /// Entity numbers are below this. Never make room in the library by it.
    pub fn entities(&self) -> usize {
        self.0.entities as usize
    }

    /// The most ancestors that an entity has: 0 if there are no children.
    pub fn depth(&self) -> usize {
        self.0.depth as usize
    }

    pub fn relations(&self) -> usize {
        self.0.relations as usize
    }

    /// For a library that takes a capacity only when a world is made.
    pub fn capacity(&self) -> Option<u32> {
        Some(self.0.capacity).filter(|&capacity| capacity > 0)
    }

    pub fn types(&self) -> &[ComponentType] {
        unsafe { items(self.0.types.cast(), self.0.type_count as usize) }
    }

    pub fn shapes(&self) -> &[Shape] {
        unsafe { items(self.0.shapes.cast(), self.0.shape_count as usize) }
    }

    pub fn systems(&self) -> &[System] {
        unsafe { items(self.0.systems.cast(), self.0.system_count as usize) }
    }

    /// A handle for each entity number, all `filler` at first. Panics if it is taken twice.
    pub fn handles<Handle: Copy>(&'static self, filler: Handle) -> Handles<Handle> {
        unsafe { Handles::claim(self.0.handles, self.entities(), filler) }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct ComponentType(ecsuite_game_type);

impl ComponentType {
    /// Of 32 bits: 0 for a tag, else a power of two.
    pub fn words(self) -> usize {
        self.0.size as usize / size_of::<u32>()
    }

    /// Whether `add` or `remove` may name it.
    pub fn is_toggled(self) -> bool {
        self.0.flags & ECSUITE_GAME_TOGGLED != 0
    }

    /// A hint to use the best storage for frequent adds and removes.
    pub fn churns(self) -> bool {
        self.0.flags & ECSUITE_GAME_CHURNS != 0
    }

    /// Whether `remove` and `add` may disable and enable it.
    pub fn is_switched(self) -> bool {
        self.0.flags & ECSUITE_GAME_SWITCHED != 0
    }
}

fn listed(types: &ecsuite_game_types) -> impl ExactSizeIterator<Item = usize> + Clone {
    unsafe { items(types.items, types.count as usize) }.iter().map(|&kind| kind as usize)
}

/// What some entities are spawned with, beside Position and Velocity.
#[repr(transparent)]
pub struct Shape(ecsuite_game_shape);

impl Shape {
    pub fn types(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        listed(&self.0.types)
    }

    /// How many ancestors they have, for life.
    pub fn depth(&self) -> usize {
        self.0.depth as usize
    }
}

/// A query for Position and `reads`.
#[repr(transparent)]
pub struct System(ecsuite_game_system);

impl System {
    pub fn reads(&self) -> usize {
        self.0.reads as usize
    }

    pub fn with(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        listed(&self.0.with)
    }

    pub fn without(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        listed(&self.0.without)
    }
}

#[repr(C)]
pub struct Birth {
    pub entity: u32,
    /// If the shape's depth is not 0.
    pub parent: u32,
    /// The first word of each of the shape's types.
    pub value: u32,
    pub position: Vec3,
    pub velocity: Vec3,
}

#[repr(C)]
pub struct Change {
    pub entity: u32,
    /// A value, a parent or a target.
    pub to: u32,
}

const _: () = assert!(size_of::<Birth>() == size_of::<ecsuite_game_birth>());
const _: () = assert!(size_of::<Change>() == size_of::<ecsuite_game_change>());
