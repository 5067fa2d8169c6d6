//! A hierarchy for a library that has none. A child has its parent in a component, and a parent has
//! a list of its children in another.

use super::Game;

/// Implement it on whatever reaches those two components.
pub trait Family {
    type Handle: Copy + PartialEq;

    fn parent_of(&mut self, child: Self::Handle) -> Option<&mut Self::Handle>;

    fn children_of(&mut self, parent: Self::Handle) -> Option<&mut Vec<Self::Handle>>;

    /// Adds the component to a parent that lacks it.
    fn give_children(&mut self, parent: Self::Handle, children: Vec<Self::Handle>);

    /// Lists a child, whose own component already names the parent.
    fn adopt(&mut self, parent: Self::Handle, child: Self::Handle) {
        match self.children_of(parent) {
            Some(children) => children.push(child),
            None => self.give_children(parent, vec![child]),
        }
    }

    /// Takes an entity off its parent's list, if it has a parent.
    fn disown(&mut self, child: Self::Handle) {
        let parent = self.parent_of(child).copied();
        if let Some(siblings) = parent.and_then(|parent| self.children_of(parent))
            && let Some(place) = siblings.iter().position(|&sibling| sibling == child)
        {
            siblings.swap_remove(place);
        }
    }

    fn move_child(&mut self, child: Self::Handle, parent: Self::Handle) {
        self.disown(child);
        *self.parent_of(child).expect("only a child is reparented") = parent;
        self.adopt(parent, child);
    }

    /// Cuts an entity out of the hierarchy. It joins `doomed`, which the caller is to destroy, and
    /// if it may be a parent then so do its descendants.
    fn doom(&mut self, entity: Self::Handle, may_be_parent: bool, doomed: &mut Vec<Self::Handle>) {
        self.disown(entity);
        let mut next = doomed.len();
        doomed.push(entity);
        while may_be_parent && next < doomed.len() {
            if let Some(children) = self.children_of(doomed[next]) {
                doomed.extend_from_slice(children);
            }
            next += 1;
        }
    }
}

/// A walk down a hierarchy, a generation at a time, for `propagate`.
pub struct Descent<Handle> {
    depth: usize,
    /// The generation that is to be visited next, each with its parent's Position.z.
    pending: Vec<(Handle, f32)>,
    current: Vec<(Handle, f32)>,
}

impl<Handle: Copy> Descent<Handle> {
    pub fn new(game: &Game) -> Self {
        Self { depth: game.depth(), pending: Vec::new(), current: Vec::new() }
    }

    /// Has a root's children visited.
    #[inline]
    pub fn enter(&mut self, children: &[Handle], z: f32) {
        self.pending.extend(children.iter().map(|&child| (child, z)));
    }

    /// `place` is given each child with its parent's Position.z, and returns the child's own. The
    /// deepest generation is not asked for children. Gives the number of children.
    #[inline]
    pub fn run<'a>(
        &mut self,
        mut place: impl FnMut(Handle, f32) -> f32,
        children_of: impl Fn(Handle) -> Option<&'a [Handle]>,
    ) -> u64
    where
        Handle: 'a,
    {
        let mut visits = 0;
        for generation in 1..=self.depth {
            std::mem::swap(&mut self.current, &mut self.pending);
            visits += self.current.len() as u64;
            for (child, parent_z) in self.current.drain(..) {
                let z = place(child, parent_z);
                if generation < self.depth
                    && let Some(children) = children_of(child)
                {
                    self.pending.extend(children.iter().map(|&below| (below, z)));
                }
            }
        }
        visits
    }
}
