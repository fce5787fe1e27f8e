//! Historical markings (§3.2). Nodes and links take their numbers from one counter.

/// A structural mutation that several genomes may make.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    /// A link between the nodes with these ids.
    Link(u32, u32),
    /// A split of the link with this innovation number.
    Split(u32),
}

/// The counter, and this generation's mutations, so that the same one gets the same numbers.
pub struct Innovations {
    next: u32,
    recent: Vec<(Change, u32)>,
}

impl Innovations {
    /// A counter that starts past the numbers of a minimal genome.
    pub fn new(inputs: u16, outputs: u16) -> Self {
        Self { next: (u32::from(inputs) + 1) * (u32::from(outputs) + 1), recent: vec![] }
    }

    /// Forgets the past generation's mutations.
    pub fn start_generation(&mut self) {
        self.recent.clear();
    }

    /// The first of `count` unused numbers, unless they have run out.
    pub(super) fn fresh(&mut self, count: u32) -> Option<u32> {
        let first = self.next;
        self.next = first.checked_add(count)?;
        Some(first)
    }

    /// The first of the `count` numbers that mark `change`.
    pub(super) fn mark(&mut self, change: Change, count: u32) -> Option<u32> {
        if let Some((_, first)) = self.recent.iter().find(|(known, _)| *known == change) {
            return Some(*first);
        }
        let first = self.fresh(count)?;
        self.recent.push((change, first));
        Some(first)
    }
}
