//! What calls take and give. `<ecsuite/types.h>` describes the same values for C.

use crate::sys;
use bytemuck::Pod;
use std::ptr::NonNull;

/// A handle. Zero is never alive, so re-encode the handles of a library that uses it.
pub type Entity = sys::ecsuite_entity;

/// What a recorded spawn is known by until its flush: any number but 0.
pub type Placeholder = sys::ecsuite_placeholder;

pub type Answer<T = ()> = Result<T, Status>;

/// Why a call did nothing. `Refused` stands for any of the errors after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum Status {
    Unsupported = sys::ECSUITE_UNSUPPORTED as i32,
    Absent = sys::ECSUITE_ABSENT as i32,
    Disabled = sys::ECSUITE_DISABLED as i32,
    Conflict = sys::ECSUITE_CONFLICT as i32,
    Refused = sys::ECSUITE_REFUSED as i32,
    Dead = sys::ECSUITE_DEAD as i32,
    Invalid = sys::ECSUITE_INVALID as i32,
    Wildcard = sys::ECSUITE_WILDCARD as i32,
    Iterating = sys::ECSUITE_ITERATING as i32,
    Busy = sys::ECSUITE_BUSY as i32,
    Limit = sys::ECSUITE_LIMIT as i32,
    Overflow = sys::ECSUITE_OVERFLOW as i32,
    NoMemory = sys::ECSUITE_NO_MEMORY as i32,
    AlreadyRented = sys::ECSUITE_ALREADY_RENTED as i32,
    NotRented = sys::ECSUITE_NOT_RENTED as i32,
}

/// A choice or limit of the library, and where its own documentation or source says so.
pub struct Declaration {
    pub topic: &'static str,
    pub value: &'static str,
    pub source: &'static str,
}

impl Declaration {
    pub const fn new(topic: &'static str, value: &'static str, source: &'static str) -> Self {
        Self { topic, value, source }
    }
}

/// Something that an entity can hold. Unless `pairs` or `entity-ids` is claimed, only
/// [`number`](Id::number) matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Id {
    /// The catalogue number of the type or relation, or one of the two constants below.
    pub number: u32,
    pub(crate) form: u32,
    /// The entity that serves as a tag or relation, when `number` is [`Id::BY_ENTITY`].
    pub entity: Entity,
    pub(crate) target: Entity,
}

/// The second half of an [`Id`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The id is no pair.
    None,
    Entity(Entity),
    Any,
}

impl Id {
    pub const ANY_RELATION: u32 = sys::ECSUITE_ANY_RELATION;
    pub const BY_ENTITY: u32 = sys::ECSUITE_BY_ENTITY;

    pub fn plain(number: u32) -> Self {
        Self { number, form: sys::ECSUITE_PLAIN, entity: 0, target: 0 }
    }

    pub fn pair(relation: u32, target: Entity) -> Self {
        Self { number: relation, form: sys::ECSUITE_PAIR, entity: 0, target }
    }

    pub fn target(&self) -> Target {
        match self.form {
            sys::ECSUITE_PLAIN => Target::None,
            sys::ECSUITE_PAIR => Target::Entity(self.target),
            _ => Target::Any,
        }
    }
}

/// An id and the bytes of its value, or in a [`Batch`] of each entity's value in turn.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub id: Id,
    pub data: &'a [u8],
}

impl Value<'_> {
    /// Aligned for the value's type, even if that has no bytes.
    pub fn pointer(&self) -> NonNull<u8> {
        static NOTHING: [crate::catalogue::Align64; 0] = [];
        if self.data.is_empty() {
            NonNull::from(&NOTHING).cast()
        } else {
            NonNull::from(self.data).cast()
        }
    }

    /// The value of entity `index` of a batch; 0 for a single value.
    pub fn read<V: Pod>(&self, index: usize) -> V {
        let size = size_of::<V>();
        bytemuck::pod_read_unaligned(&self.data[index * size..][..size])
    }
}

/// New entities that hold the same ids.
pub struct Batch<'a> {
    pub count: usize,
    pub values: &'a [Value<'a>],
    /// All entities get the same values.
    pub uniform: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    AllOf,
    NoneOf,
    AnyOf,
    Enabled,
    Disabled,
    /// Under `ancestor-terms`, as is the next.
    AnAncestorHas,
    NoAncestorHas,
}

/// What a tracker watches for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Added,
    Changed,
    Removed,
    /// A parent's list of children. The id is `(R,*)`.
    Children,
}

/// Any-of terms of one `group` are adjacent, and an entity must hold one id of each group.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub id: Id,
    pub matching: Match,
    pub group: u32,
}

/// Takes a query's matches, a run at a time. A run may be one entity long.
///
/// The second argument has an entry for each term. For an all-of term with data it holds the bytes
/// of each entity's value in turn; other entries are not read.
pub type Rows<'a> = dyn FnMut(&[Entity], &[&[u8]]) + 'a;

/// An entity in a recorded command.
#[derive(Clone, Copy, Debug)]
pub enum Subject {
    Entity(Entity),
    Pending(Placeholder),
}

impl Subject {
    /// For a library that reserves a handle as it records a spawn, and gives that as the placeholder.
    pub fn bits(self) -> Entity {
        let (Self::Entity(bits) | Self::Pending(bits)) = self;
        bits
    }
}

/// A value in a recorded command, which may name entities that are not spawned yet.
#[derive(Clone, Copy)]
pub struct Recorded<'a> {
    pub value: Value<'a>,
    pub target_is_pending: bool,
    pub link_is_pending: bool,
}

pub enum Command<'a> {
    Spawn(&'a [Recorded<'a>]),
    Destroy(Subject),
    /// The value is all zeros.
    Add(Subject, Recorded<'a>),
    Set(Subject, Recorded<'a>),
    /// Only the id matters.
    Remove(Subject, Recorded<'a>),
    Clear(Subject),
}

impl<'a> Command<'a> {
    pub(crate) fn of_kind(kind: u32, subject: Subject, values: &'a [Recorded<'a>]) -> Answer<Self> {
        Ok(match kind {
            sys::ECSUITE_DO_SPAWN => Self::Spawn(values),
            sys::ECSUITE_DO_DESTROY => Self::Destroy(subject),
            sys::ECSUITE_DO_ADD => Self::Add(subject, values[0]),
            sys::ECSUITE_DO_SET => Self::Set(subject, values[0]),
            sys::ECSUITE_DO_REMOVE => Self::Remove(subject, values[0]),
            sys::ECSUITE_DO_CLEAR => Self::Clear(subject),
            _ => return Err(Status::Unsupported),
        })
    }
}

#[derive(Default)]
pub struct Flushed {
    /// An entry for each spawn that ran.
    pub spawned: Vec<(Placeholder, Entity)>,
    /// Read under feature `skip-count`.
    pub skipped: u64,
}

impl Flushed {
    /// For a library whose placeholders are reserved handles.
    pub fn of_reserved(entities: impl Iterator<Item = Entity>) -> Self {
        Self { spawned: entities.map(|entity| (entity, entity)).collect(), skipped: 0 }
    }
}

/// Zero means the default, and every field of growth is zero unless `capacity` is claimed.
#[derive(Clone, Copy, Default)]
pub struct Config {
    pub step_growth: bool,
    pub initial_capacity: u64,
    pub growth_step: u64,
    pub pool_buckets: u32,
    /// Under `children`: their order will be asked for. If not, the library need not keep it.
    pub orders_children: bool,
}

#[derive(Clone, Copy)]
pub struct Capacity {
    pub capacity: u64,
    /// Handed out so far, the library's own and freed ones included.
    pub slots: u64,
    pub pool_buckets: u64,
}
