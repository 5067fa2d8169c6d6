//! A game's systems. A tag that is asked for leads, since its set is dense; else the tables of the
//! world that has `reads` do. Terms that lie elsewhere are tested for each entity.

use super::kinds::{CORE, Keyed, Kind};
use ecsuite::game::{System, Vec3};
use freecs::dynamic::{ComponentKey, DynEcs, DynWorld};
use freecs::{Entity, SparseTagSet};

/// A type, and whether a match has it or lacks it.
type Term = (Kind, bool);

pub struct Reader {
    reads: Kind,
    /// The set that leads, if any does.
    leading_tag: Option<usize>,
    /// For the tables that lead otherwise.
    include: u64,
    exclude: u64,
    rest: Vec<Term>,
}

/// The group, with the core world held apart for writing.
struct Group<'a> {
    others: &'a [DynWorld],
    tags: &'a [SparseTagSet],
}

impl Group<'_> {
    fn world<'a>(&'a self, core: &'a DynWorld, world: usize) -> &'a DynWorld {
        if world == CORE { core } else { &self.others[world - 1] }
    }

    /// `core` is needed only for terms that lie in it.
    #[inline(always)]
    fn passes(&self, core: Option<&DynWorld>, terms: &[Term], entity: Entity) -> bool {
        terms.iter().all(|(kind, wanted)| {
            let has = match *kind {
                Kind::Tag(tag) => self.tags[tag].contains(entity),
                Kind::Component { world: CORE, mask, .. } => {
                    core.is_some_and(|core| core.entity_has_components(entity, mask))
                }
                Kind::Component { world, mask, .. } => {
                    self.others[world - 1].entity_has_components(entity, mask)
                }
            };
            has == *wanted
        })
    }
}

impl Reader {
    pub fn new(system: &System, kinds: &[Kind]) -> Self {
        let reads = kinds[system.reads()].clone();
        let wanted = [system.reads()].into_iter().chain(system.with()).map(|kind| (kind, true));
        let terms = wanted.chain(system.without().map(|kind| (kind, false)));
        let mut rest: Vec<Term> = terms.map(|(kind, has)| (kinds[kind].clone(), has)).collect();
        let leading_tag = rest.iter().find_map(|term| match *term {
            (Kind::Tag(tag), true) => Some(tag),
            _ => None,
        });
        let (mut include, mut exclude) = (0, 0);
        match (leading_tag, &reads) {
            (None, &Kind::Component { world, .. }) => rest.retain(|(kind, has)| {
                *(if *has { &mut include } else { &mut exclude }) |= kind.mask_in(world);
                kind.mask_in(world) == 0
            }),
            _ => {
                rest.remove(0);
                rest.retain(
                    |(kind, _)| !matches!(*kind, Kind::Tag(tag) if Some(tag) == leading_tag),
                );
            }
        }
        Self { reads, leading_tag, include, exclude, rest }
    }

    pub fn run(&self, ecs: &mut DynEcs, position: ComponentKey<Vec3>) -> u64 {
        let (core, others) = ecs.worlds.split_first_mut().expect("the core world comes first");
        match (self.leading_tag, &self.reads) {
            (Some(tag), _) => self.by_tag(core, &Group { others, tags: &ecs.tags }, tag, position),
            (None, Kind::Component { world: CORE, key, .. }) => {
                self.by_core_tables(core, &Group { others, tags: &ecs.tags }, &**key, position)
            }
            (None, Kind::Component { world, key, .. }) => {
                let group = Group { others, tags: &ecs.tags };
                self.by_other_tables(core, &group, *world, &**key, position)
            }
            (None, Kind::Tag(_)) => unreachable!("a tag that is read leads"),
        }
    }

    fn by_tag(
        &self,
        core: &mut DynWorld,
        group: &Group,
        tag: usize,
        position: ComponentKey<Vec3>,
    ) -> u64 {
        let visits = group.tags[tag].iter().filter_map(|entity| {
            let word = match &self.reads {
                Kind::Tag(_) => 1,
                Kind::Component { world, key, .. } => {
                    key.word_of(group.world(core, *world), entity)?
                }
            };
            group.passes(Some(core), &self.rest, entity).then_some(())?;
            core.get_mut_keyed(position, entity).map(|position| position[1] += word as f32)
        });
        visits.count() as u64
    }

    fn by_core_tables(
        &self,
        core: &mut DynWorld,
        group: &Group,
        key: &dyn Keyed,
        position: ComponentKey<Vec3>,
    ) -> u64 {
        let mut visits = 0;
        core.for_each_tables_mut(self.include, self.exclude, |table| {
            // The columns borrow the whole table.
            let entities = std::mem::take(&mut table.entity_indices);
            let (positions, words) = key.columns(table, position);
            let rows = positions.iter_mut().enumerate();
            let raise = |(row, at): (usize, &mut Vec3)| at[1] += words.first_of(row) as f32;
            visits += if self.rest.is_empty() {
                rows.map(raise).count()
            } else {
                let passes = |entity: &Entity| group.passes(None, &self.rest, *entity);
                rows.zip(&entities).filter(|it| passes(it.1)).map(|it| raise(it.0)).count()
            };
            table.entity_indices = entities;
        });
        visits as u64
    }

    /// `query_join` would have the core world lead, and so visit every entity for each system.
    fn by_other_tables(
        &self,
        core: &mut DynWorld,
        group: &Group,
        world: usize,
        key: &dyn Keyed,
        position: ComponentKey<Vec3>,
    ) -> u64 {
        let mut visits = 0;
        group.others[world - 1].for_each_tables(self.include, self.exclude, |table| {
            let words = key.column(table);
            for (row, &entity) in table.entity_indices.iter().enumerate() {
                if group.passes(Some(core), &self.rest, entity)
                    && let Some(position) = core.get_mut_keyed(position, entity)
                {
                    position[1] += words.first_of(row) as f32;
                    visits += 1;
                }
            }
        });
        visits
    }
}
