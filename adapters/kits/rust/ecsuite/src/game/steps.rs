//! The table of steps, and its C side, which rests on the suite keeping to `<ecsuite/game.h>`.
#![allow(unsafe_op_in_unsafe_fn)]

use super::{Game, Player, WithChildren, WithRelations, WithReserve};
use crate::ffi::{guard, items};
use crate::sys::*;
use std::ffi::{CStr, c_char, c_void};
use std::marker::PhantomData;
use std::ptr::null;

#[repr(transparent)]
pub struct Steps(ecsuite_game_steps);

/// The steps of `P` that have been named so far.
pub struct Offer<P>(ecsuite_game_steps, PhantomData<P>);

const fn text(text: Option<&'static CStr>) -> *const c_char {
    match text {
        Some(text) => text.as_ptr(),
        None => null(),
    }
}

/// A C function that calls a method. It may end with a batch, whose items have this C type.
macro_rules! step {
    ($bound:ident::$method:ident($($argument:ident: $raw:ty $(as $own:ty)?),* $(; $item:ty)?) $(-> $tally:ty)?) => {{
        unsafe extern "C" fn call<P: $bound>(
            world: *mut c_void,
            $($argument: $raw,)*
            $(first: *const $item, count: u32)?
        ) $(-> $tally)? {
            guard(|| P::$method(
                &mut *world.cast(),
                $($argument $(as $own)?,)*
                $(items(<*const $item>::cast(first), count as usize))?
            ))
        }
        Some(call::<P>)
    }};
}

unsafe extern "C" fn open<P: Player>(
    game: *const ecsuite_game,
    world: *mut *mut c_void,
) -> *const c_char {
    let opened = guard(|| P::open(&*game.cast::<Game>()));
    text(opened.map(|player| *world = Box::into_raw(Box::new(player)).cast()).err())
}

impl Steps {
    pub const fn of<P: Player>() -> Offer<P> {
        let steps = ecsuite_game_steps {
            size: size_of::<ecsuite_game_steps>() as u32,
            open: Some(open::<P>),
            spawn: step!(Player::spawn(shape: u32 as usize; ecsuite_game_birth)),
            destroy: step!(Player::destroy(parents: bool; u32)),
            add: step!(Player::add(kind: u32 as usize; ecsuite_game_change)),
            remove: step!(Player::remove(kind: u32 as usize; u32)),
            move_: step!(Player::move_all() -> u64),
            run_system: step!(Player::run_system(system: u32 as usize) -> u64),
            look_up: step!(Player::look_up(; u32) -> u64),
            read: step!(Player::read(kind: u32 as usize; u32) -> u64),
            reparent: None,
            propagate: None,
            retarget: None,
            follow: None,
            end_frame: step!(Player::end_frame()),
            relations_note: text(P::RELATIONS_NOTE),
            reserve: None,
            reserve_code: text(P::RESERVE_CODE),
            language: c"rust".as_ptr(),
        };
        Offer(steps, PhantomData)
    }
}

impl<P: WithChildren> Offer<P> {
    pub const fn with_children(mut self) -> Self {
        self.0.reparent = step!(WithChildren::reparent(; ecsuite_game_change));
        self.0.propagate = step!(WithChildren::propagate() -> u64);
        self
    }
}

impl<P: WithRelations> Offer<P> {
    pub const fn with_relations(mut self) -> Self {
        self.0.retarget =
            step!(WithRelations::retarget(relation: u32 as usize; ecsuite_game_change));
        self.0.follow = step!(WithRelations::follow(relation: u32 as usize; u32) -> u64);
        self
    }
}

impl<P: WithReserve> Offer<P> {
    pub const fn with_reserve(mut self) -> Self {
        assert!(P::RESERVE_CODE.is_some(), "`reserve` needs RESERVE_CODE");
        self.0.reserve = step!(WithReserve::reserve(capacity: u32));
        self
    }
}

impl<P> Offer<P> {
    pub const fn offer(self) -> Option<Steps> {
        Some(Steps(self.0))
    }

    /// Leaves the steps out of a debug build, which then compiles sooner.
    pub const fn offer_in_release(self) -> Option<Steps> {
        if cfg!(debug_assertions) { None } else { self.offer() }
    }
}
