//! A hierarchy for a library that has none. A child has its parent in a component, and a parent has
//! a list of its children in another.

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

/// A walk down a hierarchy, for `propagate`. It holds no borrow of the world between visits.
pub struct Descent<Handle>(Vec<(Handle, f32)>);

impl<Handle> Default for Descent<Handle> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Handle: Copy> Descent<Handle> {
    /// Has these children visited, with their parent's Position.z.
    #[inline]
    pub fn enter(&mut self, children: &[Handle], z: f32) {
        self.0.extend(children.iter().rev().map(|&child| (child, z)));
    }

    /// Visits all that have been entered, or that `visit` enters, and gives their number.
    #[inline]
    pub fn run(&mut self, mut visit: impl FnMut(&mut Self, Handle, f32)) -> u64 {
        let mut visits = 0;
        while let Some((child, parent_z)) = self.0.pop() {
            visit(self, child, parent_z);
            visits += 1;
        }
        visits
    }
}
