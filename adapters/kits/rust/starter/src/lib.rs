//! The adapter: it translates the suite's operations into the library's calls.

mod game;
mod toy;

use ecsuite::game::Steps;
use ecsuite::{Answer, Config, Declaration, Entity, Id, Match, Rows, Status, Term, Type, Value};
use toy::{Components, Toy};

ecsuite::export!(Adapter);

struct Adapter(Toy);

impl Adapter {
    fn components(&mut self, entity: Entity) -> Answer<&mut Components> {
        self.0.find(entity).ok_or(Status::Dead)
    }
}

impl ecsuite::World for Adapter {
    const NAME: &str = "toy";
    const VERSION: &str = "0.1.0";

    /// Beyond the required calls. Most features need one more method of this trait.
    const FEATURES: &[&str] = &["add", "none-of", "bare-queries"];

    /// Where the library differs from the spec's defaults by design.
    const DECLARATIONS: &[Declaration] =
        &[Declaration::new("add-existing", "overwrites", "toy.rs: components are a map")];

    const GAME: Option<Steps> = Steps::of::<game::Arena>().with_children().with_relations().offer();

    /// Plain components and tags, of any size.
    fn offers(kind: &Type) -> bool {
        kind.traits == 0
    }

    fn new(_: Config) -> Answer<Self> {
        Ok(Self(Toy::default()))
    }

    fn define(&mut self, _: &Type) -> Answer {
        Ok(())
    }

    fn spawn(&mut self, values: &[Value]) -> Answer<Entity> {
        Ok(self.0.create(values.iter().map(|value| (value.id.number, value.data.into())).collect()))
    }

    fn destroy(&mut self, entity: Entity) -> Answer {
        self.0.delete(entity);
        Ok(())
    }

    fn alive(&mut self, entity: Entity) -> Answer<bool> {
        Ok(self.0.find(entity).is_some())
    }

    fn set(&mut self, entity: Entity, value: Value) -> Answer {
        self.components(entity)?.insert(value.id.number, value.data.into());
        Ok(())
    }

    fn add(&mut self, entity: Entity, zeroed: Value) -> Answer {
        self.set(entity, zeroed)
    }

    fn get(&mut self, entity: Entity, id: Id, data: &mut [u8]) -> Answer {
        data.copy_from_slice(self.components(entity)?.get(&id.number).ok_or(Status::Absent)?);
        Ok(())
    }

    fn has(&mut self, entity: Entity, id: Id) -> Answer<bool> {
        Ok(self.components(entity)?.contains_key(&id.number))
    }

    fn remove(&mut self, entity: Entity, id: Id) -> Answer {
        self.components(entity)?.remove(&id.number);
        Ok(())
    }

    fn query(&mut self, terms: &[Term], rows: &mut Rows) -> Answer {
        let numbers = |matching| -> Vec<u32> {
            terms
                .iter()
                .filter(|term| term.matching == matching)
                .map(|term| term.id.number)
                .collect()
        };
        for (&entity, components) in self.0.select(&numbers(Match::AllOf), &numbers(Match::NoneOf))
        {
            let value_of =
                |term: &Term| components.get(&term.id.number).map_or(&[][..], Vec::as_slice);
            rows(&[entity], &terms.iter().map(value_of).collect::<Vec<_>>());
        }
        Ok(())
    }
}
