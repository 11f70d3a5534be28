//! The title that the ruler claims.

use crate::kingdom::{Title, unknown};
use crate::replay::{Happening, Month};
use crate::source::{Text, fold};

/// A title is any of the words of a rank, such as "Duchess" of "Duke or Duchess".
pub fn proclaim(month: &mut Month, title: &Text) {
    let rules = month.rules.clone();
    let words =
        || rules.ranks.iter().enumerate().flat_map(|(at, rank)| rank.title.split(" or ").map(move |word| (at, word)));
    let Some((rank, word)) = words().find(|(_, word)| fold(word) == fold(title)) else {
        let problem = unknown("title", title, words().map(|(_, word)| word), "these rules have no ranks");
        return month.report([problem.hint("for a style of your own, give the ruler a `title` under [leaders]")]);
    };
    let repute = &mut month.kingdom.repute;
    repute.title = Some(Title { words: word.into(), rank, span: title.span });
    repute.highest_rank = repute.highest_rank.max(rank);
    month.record(Happening::Proclaimed(word.into()));
}
