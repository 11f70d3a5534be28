//! The parts of an output folder, and which of them a build makes.
//!
//! A part that was not asked for may hold what has since been hidden. So it is made again too, with the options that it
//! was last made with.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::project::{BuildOptions, Format, Paper, Subject};

/// One subject in one format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tree {
    pub subject: Subject,
    pub format: Format,
}

impl Tree {
    /// The tree that a path from the output folder leads into.
    pub fn of(name: &str) -> Option<Self> {
        let subject = if name.starts_with(Subject::Rules.prefix()) { Subject::Rules } else { Subject::Kingdom };
        let (folder, _) = name[subject.prefix().len()..].split_once('/')?;
        Format::ALL.into_iter().find(|format| format.folder() == folder).map(|format| Self { subject, format })
    }

    pub fn folder(self) -> String {
        format!("{}{}", self.subject.prefix(), self.format.folder())
    }
}

/// The options that a tree was made with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recipe {
    pub turn: Option<u32>,
    pub paper: Option<Paper>,
}

pub(crate) type Recipes = BTreeMap<Tree, Recipe>;

/// Trees that are made together.
pub(crate) struct Batch {
    pub subject: Subject,
    pub recipe: Recipe,
    pub trees: Vec<Tree>,
}

/// First what was asked for, and then the rest of what the folder holds.
pub(crate) fn batches(subject: Subject, options: &BuildOptions, mut held: Recipes) -> Vec<Batch> {
    let recipe = Recipe { turn: options.turn, paper: options.paper };
    held.extend(options.formats.iter().map(|&format| (Tree { subject, format }, recipe)));
    let mut batches = vec![Batch { subject, recipe, trees: Vec::new() }];
    for (tree, recipe) in held {
        match batches.iter_mut().find(|batch| batch.subject == tree.subject && batch.recipe == recipe) {
            Some(batch) => batch.trees.push(tree),
            None => batches.push(Batch { subject: tree.subject, recipe, trees: vec![tree] }),
        }
    }
    batches
}
