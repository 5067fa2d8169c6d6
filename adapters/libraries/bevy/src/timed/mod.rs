//! The timed loops. docs/timed-calls.md lists the calls that each one uses.

mod columns;
mod components;
mod families;
mod layout;
mod noticed;
mod relations;
mod stage;
mod worlds;

use components::{ADD_REMOVE, ADD_REMOVE_TABLE, FRAME, OBSERVED, OWNED_MOVE};
use ecsuite::timed::{Job, Outcome, loops};
use stage::Stage;

pub fn run(job: &Job) -> Outcome {
    job.run(&[
        ("spawn_destroy", loops::spawn_destroy::<Stage>),
        ("spawn_bulk", loops::spawn_bulk::<Stage>),
        ("spawn_worst", loops::spawn_worst::<Stage>),
        ("add_remove", loops::add_remove::<Stage<ADD_REMOVE>>),
        ("add_remove_table", loops::add_remove::<Stage<ADD_REMOVE_TABLE>>),
        ("get_random", loops::get_random::<Stage>),
        ("get_batch", loops::get_random::<Stage>),
        ("has", loops::has::<Stage>),
        ("iterate", loops::iterate::<Stage>),
        ("commands", loops::commands::<Stage, false>),
        ("commands_parallel", loops::commands::<Stage, true>),
        ("layout_columns", layout::columns),
        ("layout_structs", layout::structs),
        ("frame", ecsuite::frame_loop!(Stage, FRAME)),
        ("pair_add", relations::pair_add),
        ("pair_has", relations::pair_has),
        ("wildcard_query", relations::wildcard_query),
        ("cascade", families::cascade),
        ("observed", loops::observed::<Stage<OBSERVED>>),
        ("poll", loops::poll::<Stage>),
        ("walk", loops::walk::<Stage>),
        ("owned_move", loops::owned_move::<Stage<OWNED_MOVE>>),
        ("children", families::children),
        ("retarget", relations::retarget),
        ("family", families::family),
        ("brood", families::brood),
        ("worlds", worlds::fill),
    ])
}
