//! hecs's queries are types, so each shape is compiled in: to run once, and as a `PreparedQuery`.

use crate::bits;
use crate::kinds::Cell;
use ecsuite::Rows;
use ecsuite::catalogue::Content;
use ecsuite::shapes::{AnyEntry, Entry, QueryShapes};
use hecs::{Entity, Or, PreparedQuery, Query, With, Without, World};

pub type Runner = Box<dyn FnMut(&World, &mut Rows)>;

/// A query, and how to read an entity and its values from one of its items.
trait Shape: 'static {
    type Query: Query;
    fn read(item: <Self::Query as Query>::Item<'_>, run: &mut Run);
}

/// The rows of one archetype.
#[derive(Default)]
struct Run {
    entities: Vec<ecsuite::Entity>,
    columns: [Vec<u8>; 3],
}

impl Run {
    fn push(&mut self, entity: Entity, values: &[&[u8]]) {
        self.entities.push(bits(entity));
        self.columns.iter_mut().zip(values).for_each(|(column, value)| column.extend(*value));
    }

    fn give(&self, rows: &mut Rows) {
        rows(&self.entities, &self.columns.each_ref().map(Vec::as_slice));
    }
}

fn run_of<'a, S: Shape>(items: impl Iterator<Item = <S::Query as Query>::Item<'a>>) -> Run {
    let mut run = Run::default();
    items.for_each(|item| S::read(item, &mut run));
    run
}

pub struct Compile {
    pub is_prepared: bool,
}

impl Compile {
    fn runner<S: Shape>(self) -> Runner {
        if self.is_prepared {
            let mut query = PreparedQuery::<S::Query>::new();
            return Box::new(move |world, rows| run_of::<S>(query.query(world).iter()).give(rows));
        }
        Box::new(|world, rows| {
            let mut query = world.query::<S::Query>();
            // Twice this must fit in a u32, since hecs adds it to a batch's start.
            query.iter_batched(1 << 30).for_each(|batch| run_of::<S>(batch).give(rows));
        })
    }
}

macro_rules! shapes {
    ($($method:ident<$($entry:ident),*>: $query:ty => $entity:ident $(, $value:ident)*;)*) => {
        impl QueryShapes for Compile {
            type Output = Runner;

            fn one_owning<X: AnyEntry>(self) -> Option<Runner> {
                Some(self.runner::<Alone<X>>())
            }

            fn one<X: Entry>(self) -> Runner {
                self.runner::<Alone<X>>()
            }

            $(fn $method<$($entry: Entry),*>(self) -> Runner {
                struct This<$($entry),*>($($entry),*);
                impl<$($entry: Entry),*> Shape for This<$($entry),*> {
                    type Query = $query;
                    fn read(($entity, $($value,)*): <$query as Query>::Item<'_>, run: &mut Run) {
                        run.push($entity, &[$($value.0.as_bytes()),*]);
                    }
                }
                self.runner::<This<$($entry),*>>()
            })*
        }
    };
}

type Ref<E> = &'static Cell<E>;

struct Alone<X>(X);

impl<X: AnyEntry> Shape for Alone<X> {
    type Query = (Entity, Ref<X>);

    fn read((entity, cell): (Entity, &Cell<X>), run: &mut Run) {
        run.push(entity, &[cell.0.as_bytes()]);
    }
}

shapes! {
    everything<>: (Entity,) => e;
    two<X, Y>: (Entity, Ref<X>, Ref<Y>) => e, x, y;
    one_without<X, Y>: Without<(Entity, Ref<X>), Ref<Y>> => e, x;
    either<X, Y>: With<(Entity,), Or<Ref<X>, Ref<Y>>> => e;
    three<X, Y, Z>: (Entity, Ref<X>, Ref<Y>, Ref<Z>) => e, x, y, z;
    two_without<X, Y, Z>: Without<(Entity, Ref<X>, Ref<Y>), Ref<Z>> => e, x, y;
    one_and_either<X, Y, Z>: With<(Entity, Ref<X>), Or<Ref<Y>, Ref<Z>>> => e, x;
}
