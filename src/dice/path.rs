//! Where in a turn a roll belongs.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Key(&'static str),
    Index(usize),
}

/// A place within one turn's TOML, such as `events[1]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path {
    steps: [Step; 8],
    depth: usize,
}

impl Path {
    pub fn new(key: &'static str) -> Self {
        Self { steps: [Step::Key(key); 8], depth: 1 }
    }

    pub fn key(self, key: &'static str) -> Self {
        self.then(Step::Key(key))
    }

    pub fn index(self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    /// The same place within entry `index` of the list `key`.
    pub fn under(self, key: &'static str, index: usize) -> Self {
        self.steps().iter().fold(Self::new(key).index(index), |path, &step| path.then(step))
    }

    fn then(mut self, step: Step) -> Self {
        self.steps[self.depth] = step;
        self.depth += 1;
        self
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps[..self.depth]
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps().iter().enumerate().try_for_each(|(depth, step)| match step {
            Step::Key(key) if depth == 0 => write!(f, "{key}"),
            Step::Key(key) => write!(f, ".{key}"),
            Step::Index(index) => write!(f, " entry {}", index + 1),
        })
    }
}
