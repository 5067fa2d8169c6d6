use crate::game::Steps;
use crate::timed::{Job, Outcome};
use crate::*;

/// A library's world, as the suite sees it. The headers in `<ecsuite/...>` say what each call means.
///
/// The calls up to `query` are required. The others are sent only under the feature of their name,
/// or the one that their comment gives. No call is made during a query, since it borrows the world.
/// `owned-values` takes no call: offer the owning types, and store each as an [`Owned`].
#[allow(unused_variables)]
pub trait World: Sized + 'static {
    const NAME: &str;
    /// Of the library.
    const VERSION: &str;
    const FEATURES: &[&str] = &[];
    const DECLARATIONS: &[Declaration] = &[];

    /// Runs a timed loop, with [`Job::run`] as a rule.
    const TIMED: Option<fn(&Job) -> Outcome> = None;

    /// Lets the library play [games](crate::game).
    const GAME: Option<Steps> = None;

    /// Whether the adapter has this catalogue type, with all of its traits. A to H are required.
    fn offers(kind: &Type) -> bool;

    fn new(config: Config) -> Answer<Self>;

    /// Registers an offered type, just before its first use in this world.
    fn define(&mut self, kind: &Type) -> Answer;
    fn spawn(&mut self, values: &[Value]) -> Answer<Entity>;
    fn destroy(&mut self, entity: Entity) -> Answer;
    fn alive(&mut self, entity: Entity) -> Answer<bool>;
    fn set(&mut self, entity: Entity, value: Value) -> Answer;

    /// Copies the value into `data`, or answers [`Status::Absent`].
    fn get(&mut self, entity: Entity, id: Id, data: &mut [u8]) -> Answer;
    fn has(&mut self, entity: Entity, id: Id) -> Answer<bool>;
    fn remove(&mut self, entity: Entity, id: Id) -> Answer;
    fn query(&mut self, terms: &[Term], rows: &mut Rows) -> Answer;

    /// Feature `add`: a tag, or a component with no value given. The value is all zeros, for a
    /// library that needs one.
    fn add(&mut self, entity: Entity, zeroed: Value) -> Answer {
        Err(Status::Unsupported)
    }

    /// Where `deaths` is declared `end-of-frame`: the library's own step that completes them.
    fn end_frame(&mut self) -> Answer {
        Err(Status::Unsupported)
    }

    /// Live entities, without those that the library made for itself.
    fn count(&mut self) -> Answer<u64> {
        Err(Status::Unsupported)
    }

    fn clear(&mut self, entity: Entity) -> Answer {
        Err(Status::Unsupported)
    }

    /// Each id is new with its value, or is added again.
    fn add_several(&mut self, entity: Entity, values: &[Value]) -> Answer {
        Err(Status::Unsupported)
    }

    fn remove_several(&mut self, entity: Entity, ids: &[Id]) -> Answer {
        Err(Status::Unsupported)
    }

    fn spawn_many(&mut self, batch: &Batch) -> Answer<Vec<Entity>> {
        Err(Status::Unsupported)
    }

    fn destroy_many(&mut self, entities: &[Entity]) -> Answer {
        Err(Status::Unsupported)
    }

    fn destroy_matching(&mut self, terms: &[Term]) -> Answer {
        Err(Status::Unsupported)
    }

    fn remove_matching(&mut self, terms: &[Term], id: Id) -> Answer {
        Err(Status::Unsupported)
    }

    /// Feature `cached-queries`. Gives a key of your choice for the next two.
    fn query_new(&mut self, terms: &[Term]) -> Answer<usize> {
        Err(Status::Unsupported)
    }

    fn query_run(&mut self, query: usize, rows: &mut Rows) -> Answer {
        Err(Status::Unsupported)
    }

    fn query_free(&mut self, query: usize) -> Answer {
        Err(Status::Unsupported)
    }

    /// Feature `references`: a remembered way to one value, which the entity holds now. Gives a key
    /// of your choice for the next two.
    fn reference_new(&mut self, entity: Entity, id: Id) -> Answer<usize> {
        Err(Status::Unsupported)
    }

    /// Answers as `get` would.
    fn reference_get(&mut self, reference: usize, data: &mut [u8]) -> Answer {
        Err(Status::Unsupported)
    }

    fn reference_free(&mut self, reference: usize) -> Answer {
        Err(Status::Unsupported)
    }

    fn list_ids(&mut self, entity: Entity) -> Answer<Vec<Id>> {
        Err(Status::Unsupported)
    }

    /// Feature `addresses`: where the library keeps the value.
    fn address(&mut self, entity: Entity, id: Id) -> Answer<usize> {
        Err(Status::Unsupported)
    }

    /// Feature `tables`: equal for two entities just when they share a table.
    fn table_of(&mut self, entity: Entity) -> Answer<u64> {
        Err(Status::Unsupported)
    }

    /// Feature `masks`, as are the next three. A mask is a list of catalogue numbers.
    fn mask_spawn(&mut self, types: &[u32], count: usize) -> Answer<Vec<Entity>> {
        Err(Status::Unsupported)
    }

    fn mask_read(&mut self, entity: Entity) -> Answer<Vec<Id>> {
        Err(Status::Unsupported)
    }

    fn mask_test(&mut self, entity: Entity, types: &[u32]) -> Answer<bool> {
        Err(Status::Unsupported)
    }

    fn mask_query(&mut self, types: &[u32], rows: &mut Rows) -> Answer {
        Err(Status::Unsupported)
    }

    fn capacity(&mut self) -> Answer<Capacity> {
        Err(Status::Unsupported)
    }

    fn pool_capacity(&mut self, number: u32) -> Answer<u64> {
        Err(Status::Unsupported)
    }

    /// Feature `memory`.
    fn bytes(&mut self) -> Answer<u64> {
        Err(Status::Unsupported)
    }

    fn reserve(&mut self, more: u64) -> Answer {
        Err(Status::Unsupported)
    }

    /// `shrink` is true only under `reset-shrink`. Types stay defined.
    fn reset(&mut self, shrink: bool) -> Answer {
        Err(Status::Unsupported)
    }

    fn list_pairs(&mut self, entity: Entity, pattern: Id) -> Answer<Vec<Id>> {
        Err(Status::Unsupported)
    }

    fn destroy_children(&mut self, pair: Id) -> Answer {
        Err(Status::Unsupported)
    }

    fn destroy_type(&mut self, number: u32) -> Answer {
        Err(Status::Unsupported)
    }

    /// Feature `commands`, as are the next two. Under `several-buffers`, each system has its own.
    fn rent(&mut self, system: i32) -> Answer {
        Err(Status::Unsupported)
    }

    /// Gives the placeholder of a spawn, and anything for other commands.
    fn record(&mut self, system: i32, command: &Command) -> Answer<Placeholder> {
        Err(Status::Unsupported)
    }

    fn flush_all(&mut self) -> Answer<Flushed> {
        Err(Status::Unsupported)
    }

    /// Feature `command-batches`.
    fn flush_batches(&mut self, batches: &[&[i32]]) -> Answer<Flushed> {
        Err(Status::Unsupported)
    }

    /// Feature `command-pool`, as are the next four.
    fn give_back(&mut self, system: i32) -> Answer {
        Err(Status::Unsupported)
    }

    fn clear_buffers(&mut self) -> Answer {
        Err(Status::Unsupported)
    }

    fn rented(&mut self) -> Answer<u64> {
        Err(Status::Unsupported)
    }

    fn queued(&mut self) -> Answer<u64> {
        Err(Status::Unsupported)
    }

    fn buffer_id(&mut self, system: i32) -> Answer<i64> {
        Err(Status::Unsupported)
    }

    /// Feature `observers`. Gives a key of your choice for the next two. There is a reaction only
    /// under `reactions`.
    fn observe(&mut self, kind: EventKind, id: Id, reaction: Option<Reaction>) -> Answer<usize> {
        Err(Status::Unsupported)
    }

    /// The events since the last drain, oldest first.
    fn drain(&mut self, observer: usize) -> Answer<Vec<Event>> {
        Err(Status::Unsupported)
    }

    fn unobserve(&mut self, observer: usize) -> Answer {
        Err(Status::Unsupported)
    }

    /// Feature `trackers`. Gives a key of your choice for the next two. There are further terms only
    /// under `tracker-terms`.
    fn track(&mut self, change: Change, id: Id, terms: &[Term]) -> Answer<usize> {
        Err(Status::Unsupported)
    }

    /// Each entity once.
    fn poll(&mut self, tracker: usize) -> Answer<Vec<Entity>> {
        Err(Status::Unsupported)
    }

    fn untrack(&mut self, tracker: usize) -> Answer {
        Err(Status::Unsupported)
    }

    /// Writes through a query for the value's id and these further terms.
    fn write_matching(&mut self, value: Value, terms: &[Term]) -> Answer {
        Err(Status::Unsupported)
    }

    /// Writes through a query that is asked for this one entity, which holds the id.
    fn write_named(&mut self, entity: Entity, value: Value) -> Answer {
        Err(Status::Unsupported)
    }

    /// In order. Here and in the next two, the pair's target is the parent.
    fn children(&mut self, pair: Id) -> Answer<Vec<Entity>> {
        Err(Status::Unsupported)
    }

    /// Makes the entity a child if it is none, and puts it at the index.
    fn place(&mut self, entity: Entity, pair: Id, index: usize) -> Answer {
        Err(Status::Unsupported)
    }

    /// Each after its parent.
    fn descendants(&mut self, pair: Id) -> Answer<Vec<Entity>> {
        Err(Status::Unsupported)
    }

    /// The matches of a query, each after its ancestors.
    fn walk(&mut self, terms: &[Term]) -> Answer<Vec<Entity>> {
        Err(Status::Unsupported)
    }
}
