//! The types of the timed loops.
//!
//! bevy's calls are generic over the type, and rustc inlines each only where it has one caller. So
//! each `LOOP` has a `Health` and a bundle type of its own.

use bevy_ecs::component::{Mutable, StorageType};
use bevy_ecs::prelude::*;
use ecsuite::bytemuck::TransparentWrapper;
use ecsuite::timed::Vec3;
use std::marker::PhantomData;

pub const ADD_REMOVE: u8 = 0;
pub const ADD_REMOVE_TABLE: u8 = 1;
pub const FRAME: u8 = 2;
pub const OTHER: u8 = 3;
pub const OBSERVED: u8 = 4;
pub const OWNED_MOVE: u8 = 5;

#[derive(Component)]
#[repr(transparent)]
pub struct Position(pub Vec3);

#[derive(Component)]
#[repr(transparent)]
pub struct Velocity(pub Vec3);

// SAFETY: both are transparent.
unsafe impl TransparentWrapper<Vec3> for Position {}
unsafe impl TransparentWrapper<Vec3> for Velocity {}

#[derive(Bundle)]
struct Mover<Caller: Component>(Position, Velocity, #[bundle(ignore)] PhantomData<Caller>);

#[inline]
pub fn mover<const LOOP: u8>(position: &Vec3, velocity: &Vec3) -> impl Bundle {
    Mover::<Health<LOOP>>(Position(*position), Velocity(*velocity), PhantomData)
}

pub struct Health<const LOOP: u8>(pub u32);

impl<const LOOP: u8> Component for Health<LOOP> {
    const STORAGE_TYPE: StorageType = match LOOP {
        ADD_REMOVE | FRAME => StorageType::SparseSet,
        _ => StorageType::Table,
    };
    type Mutability = Mutable;
}

#[derive(Component)]
pub struct Payload<const WORDS: usize>(pub [u32; WORDS]);

#[derive(Component)]
pub struct Tag<const BIT: usize>;
