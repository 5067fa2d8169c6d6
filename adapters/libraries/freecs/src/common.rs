//! The calls that are the same for both kinds of world, which share their methods' names but no trait.

/// Methods of `ecsuite::World`, for an adapter that has the fields `world`, `queries` and `cursors`,
/// and the methods `mask` and `logged_kind`.
macro_rules! common_calls {
    () => {
        fn destroy_many(&mut self, entities: &[Entity]) -> Answer {
            self.world.despawn_entities(&entities.iter().copied().map(handle).collect::<Vec<_>>());
            Ok(())
        }

        fn alive(&mut self, entity: Entity) -> Answer<bool> {
            Ok(self.world.is_alive(handle(entity)))
        }

        fn remove_several(&mut self, entity: Entity, ids: &[Id]) -> Answer {
            let mask = self.mask(ids.iter().map(|id| id.number))?;
            self.world.remove_components(handle(entity), mask);
            Ok(())
        }

        fn query_run(&mut self, query: usize, rows: &mut Rows) -> Answer {
            self.query(&self.queries[query].clone(), rows)
        }

        fn query_free(&mut self, _: usize) -> Answer {
            Ok(())
        }

        fn count(&mut self) -> Answer<u64> {
            Ok(self.world.entity_count() as u64)
        }

        fn table_of(&mut self, entity: Entity) -> Answer<u64> {
            let mut tables = self.world.tables.iter();
            let found = tables.position(|table| table.entity_indices.contains(&handle(entity)));
            found.map(|table| table as u64).ok_or(Status::Unsupported)
        }

        fn mask_spawn(&mut self, types: &[u32], count: usize) -> Answer<Vec<Entity>> {
            let mask = self.mask(types.iter().copied())?;
            Ok(self.world.spawn_entities(mask, count).into_iter().map(bits).collect())
        }

        fn mask_test(&mut self, entity: Entity, types: &[u32]) -> Answer<bool> {
            Ok(self.world.entity_has_components(handle(entity), self.mask(types.iter().copied())?))
        }

        fn mask_query(&mut self, types: &[u32], rows: &mut Rows) -> Answer {
            let matches = self.world.query_entities(self.mask(types.iter().copied())?);
            rows(&matches.map(bits).collect::<Vec<_>>(), &[]);
            Ok(())
        }

        fn rent(&mut self, _: i32) -> Answer {
            Ok(())
        }

        fn observe(&mut self, event: EventKind, id: Id, _: Option<Reaction>) -> Answer<usize> {
            let kind = self.logged_kind(id)?;
            self.cursors.push(Cursor::observer(
                &mut self.world,
                event,
                id,
                kind.mask,
                kind.is_tag,
            )?);
            Ok(self.cursors.len() - 1)
        }

        fn drain(&mut self, observer: usize) -> Answer<Vec<Event>> {
            Ok(self.cursors[observer].drain(&self.world))
        }

        fn unobserve(&mut self, _: usize) -> Answer {
            Ok(())
        }

        fn track(&mut self, change: Change, id: Id, _: &[Term]) -> Answer<usize> {
            let kind = self.logged_kind(id)?;
            self.cursors.push(Cursor::tracker(&mut self.world, change, id, kind.mask));
            Ok(self.cursors.len() - 1)
        }

        fn poll(&mut self, tracker: usize) -> Answer<Vec<Entity>> {
            Ok(self.cursors[tracker].poll(&mut self.world))
        }

        fn untrack(&mut self, _: usize) -> Answer {
            Ok(())
        }
    };
}
pub(crate) use common_calls;
