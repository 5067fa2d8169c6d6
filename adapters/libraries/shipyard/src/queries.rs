//! shipyard's queries are tuples of views, so each shape is compiled in.

use crate::bits;
use crate::kinds::view;
use ecsuite::Rows;
use ecsuite::catalogue::Content;
use ecsuite::shapes::{AnyEntry, Entry, QueryShapes};
use shipyard::{EntitiesView, IntoIter, World};

pub struct Run<'a, 'b> {
    pub world: &'a World,
    pub rows: &'a mut Rows<'b>,
}

macro_rules! shape {
    ($method:ident<$($view:ident: $entry:ident),*>, $query:expr, $item:pat => $($value:ident),*) => {
        fn $method<$($entry: Entry),*>(self) {
            $(let $view = view::<$entry>(self.world);)*
            for (entity, $item) in $query.iter().with_id() {
                (self.rows)(&[bits(entity)], &[$($value.0.as_bytes()),*]);
            }
        }
    };
}

impl QueryShapes for Run<'_, '_> {
    type Output = ();

    fn everything(self) {
        let entities = self.world.borrow::<EntitiesView>().expect("nothing borrows the entities");
        entities.iter().for_each(|entity| (self.rows)(&[bits(entity)], &[]));
    }

    fn one<X: Entry>(self) {
        self.one_owning::<X>();
    }

    fn one_owning<X: AnyEntry>(self) -> Option<()> {
        for (entity, cell) in view::<X>(self.world).iter().with_id() {
            (self.rows)(&[bits(entity)], &[cell.0.as_bytes()]);
        }
        Some(())
    }

    shape!(two<x: X, y: Y>, (&x, &y), (first, second) => first, second);
    shape!(one_without<x: X, y: Y>, (&x, !&y), (first, _) => first);
    shape!(either<x: X, y: Y>, &x | &y, _ =>);
    shape!(three<x: X, y: Y, z: Z>, (&x, &y, &z), (first, second, third) => first, second, third);
    shape!(two_without<x: X, y: Y, z: Z>, (&x, &y, !&z), (first, second, _) => first, second);
    shape!(one_and_either<x: X, y: Y, z: Z>, (&x, &y | &z), (first, _) => first);
}
