//! A curve that stays small however long the run is.

const MOST_ENTRIES: usize = 400;

/// Every `stride`-th entry, and always the latest.
pub(super) struct History<Entry> {
    kept: Vec<Entry>,
    latest: Option<Entry>,
    pushed: usize,
    stride: usize,
}

impl<Entry: Clone> History<Entry> {
    pub fn new() -> Self {
        Self { kept: Vec::new(), latest: None, pushed: 0, stride: 1 }
    }

    pub fn push(&mut self, entry: Entry) {
        let previous = self.latest.replace(entry);
        self.kept.extend(previous.filter(|_| (self.pushed - 1).is_multiple_of(self.stride)));
        self.pushed += 1;
        if self.kept.len() > MOST_ENTRIES {
            self.kept = self.kept.iter().step_by(2).cloned().collect();
            self.stride *= 2;
        }
    }

    pub fn entries(&self) -> Vec<Entry> {
        self.kept.iter().chain(&self.latest).cloned().collect()
    }
}
