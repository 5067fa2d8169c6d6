//! For a library whose queries and bundles are types: turns a request into one of the shapes that are
//! compiled in. Declare `query-shapes` as `fixed`, and answer `Unsupported` where these give None.

use crate::catalogue::{
    self, Content, OwningVisitor, Plain, Visitor, visit_named, visit_owning, visit_wide,
};
use crate::{Entity, Id, Match, Owned, Rows, Term};
use std::marker::PhantomData;

/// A catalogue entry as a type, from which an adapter makes its component.
pub trait AnyEntry: Send + Sync + 'static {
    type Content: Content;
}

/// An entry whose value owns nothing.
pub trait Entry: AnyEntry<Content = <Self as Entry>::Value> {
    type Value: Plain;
}

pub struct Numbered<const NUMBER: u32, V>(PhantomData<V>);

impl<const NUMBER: u32, V: Content> AnyEntry for Numbered<NUMBER, V> {
    type Content = V;
}

impl<const NUMBER: u32, V: Plain> Entry for Numbered<NUMBER, V> {
    type Value = V;
}

/// A method for each shape. A query of one term may have any type. In one of two, each is A, B, C, T
/// or P. In one of three, X is A, and the others are B, C or T.
pub trait QueryShapes {
    type Output;
    /// No term.
    fn everything(self) -> Self::Output;
    /// `X`
    fn one<X: Entry>(self) -> Self::Output;
    /// `X`, of an owning type. Sent only under `owned-values`.
    fn one_owning<X: AnyEntry>(self) -> Option<Self::Output>
    where
        Self: Sized,
    {
        None
    }
    /// `X Y`
    fn two<X: Entry, Y: Entry>(self) -> Self::Output;
    /// `X !Y`
    fn one_without<X: Entry, Y: Entry>(self) -> Self::Output;
    /// `X|Y`
    fn either<X: Entry, Y: Entry>(self) -> Self::Output;
    /// `X Y Z`
    fn three<X: Entry, Y: Entry, Z: Entry>(self) -> Self::Output;
    /// `X Y !Z`
    fn two_without<X: Entry, Y: Entry, Z: Entry>(self) -> Self::Output;
    /// `X Y|Z`
    fn one_and_either<X: Entry, Y: Entry, Z: Entry>(self) -> Self::Output;
}

/// Takes a bundle of two, each of them A, B, C, T or P.
pub trait TwoTypes {
    type Output;
    fn two<X: Entry, Y: Entry>(self) -> Self::Output;
}

type A = Numbered<{ catalogue::A }, i32>;

/// Evaluates the body with `$entry` as the id's type, if that is among those listed.
macro_rules! with_entry {
    ($id:expr, $entry:ident in [$($name:ident: $value:ty),*], $body:expr) => {
        match $id.number {
            $(catalogue::$name => {
                type $entry = Numbered<{ catalogue::$name }, $value>;
                $body
            })*
            _ => None,
        }
    };
}

macro_rules! with_two {
    ($ids:expr, $first:ident, $second:ident, $list:tt, $body:expr) => {
        with_entry!($ids.0, $first in $list, with_entry!($ids.1, $second in $list, Some($body)))
    };
    ($ids:expr, $first:ident, $second:ident, $body:expr) => {
        with_two!($ids, $first, $second, [A: i32, B: i32, C: i32, T: (), P: i32], $body)
    };
}

pub fn visit_two<Visit: TwoTypes>(first: Id, second: Id, visitor: Visit) -> Option<Visit::Output> {
    with_two!((first, second), X, Y, visitor.two::<X, Y>())
}

struct One<Shapes>(Shapes);

impl<Shapes: QueryShapes> Visitor for One<Shapes> {
    type Output = Shapes::Output;

    fn visit<const NUMBER: u32, V: Plain>(self) -> Self::Output {
        self.0.one::<Numbered<NUMBER, V>>()
    }
}

impl<Shapes: QueryShapes> OwningVisitor for One<Shapes> {
    type Output = Option<Shapes::Output>;

    fn visit_owning<const NUMBER: u32>(self) -> Self::Output {
        self.0.one_owning::<Numbered<NUMBER, Owned>>()
    }
}

/// The all-of terms keep their order, and come first.
pub fn visit_query<Shapes: QueryShapes>(terms: &[Term], shapes: Shapes) -> Option<Shapes::Output> {
    macro_rules! after_a {
        ($ids:expr, $method:ident) => {
            with_two!($ids, Y, Z, [B: i32, C: i32, T: ()], shapes.$method::<A, Y, Z>())
        };
    }
    let of = |matching| terms.iter().filter(|term| term.matching == matching).collect::<Vec<_>>();
    let (all, none, any) = (of(Match::AllOf), of(Match::NoneOf), of(Match::AnyOf));
    let starts_with_a = all.first().is_some_and(|term| term.id.number == catalogue::A);
    match (&all[..], &none[..], &any[..]) {
        _ if all.len() + none.len() + any.len() < terms.len() => None,
        (_, _, [y, z]) if y.group != z.group => None,
        ([], [], []) => Some(shapes.everything()),
        ([x], [], []) if catalogue::is_owning(x.id.number) => {
            visit_owning(x.id.number, One(shapes))?
        }
        ([x], [], []) if x.id.number < catalogue::C0 => visit_named(x.id.number, One(shapes)),
        ([x], [], []) => visit_wide(x.id.number, One(shapes)),
        ([x, y], [], []) => with_two!((x.id, y.id), X, Y, shapes.two::<X, Y>()),
        ([x], [y], []) => with_two!((x.id, y.id), X, Y, shapes.one_without::<X, Y>()),
        ([], [], [x, y]) => with_two!((x.id, y.id), X, Y, shapes.either::<X, Y>()),
        ([_, y, z], [], []) if starts_with_a => after_a!((y.id, z.id), three),
        ([_, y], [z], []) if starts_with_a => after_a!((y.id, z.id), two_without),
        ([_], [], [y, z]) if starts_with_a => after_a!((y.id, z.id), one_and_either),
        _ => None,
    }
}

/// Makes `rows` take a column for each all-of term, and none for the others.
pub fn all_of_columns<'a>(
    terms: &'a [Term],
    rows: &'a mut Rows,
) -> impl FnMut(&[Entity], &[&[u8]]) + 'a {
    move |entities, columns| {
        let mut given = columns.iter().copied();
        let column_of = |term: &Term| (term.matching == Match::AllOf).then(|| given.next())?;
        let spread = terms.iter().map(column_of).map(Option::unwrap_or_default);
        rows(entities, &spread.collect::<Vec<_>>());
    }
}
