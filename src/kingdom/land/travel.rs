//! The length of the shortest way between two hexes of a map.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::{Hex, Land, around, in_its_line};
use crate::campaign::Stagger;
use crate::rules::Id;

/// Beyond this many hexes the way is taken to be straight and open, so that no file can make the search slow.
const FARTHEST_SEARCH: i64 = 100;

impl Land {
    /// Entering a hex counts as its `length`, which is at least 1, and as 1 if the hex is not recorded.
    pub fn way_length(&self, from: Id<Hex>, to: Id<Hex>, length: impl Fn(&Hex) -> i64) -> Option<i64> {
        let (stagger, start, goal) = (self.stagger?, self[from].position?, self[to].position?);
        let straight = distance(stagger, start, goal);
        if straight > FARTHEST_SEARCH {
            return Some(straight);
        }
        // A*: the lowest estimate first, and of those the one that has come farthest.
        let (mut open, mut seen) = (BinaryHeap::from([(Reverse(straight), 0, start)]), HashSet::new());
        while let Some((_, walked, here)) = open.pop() {
            if here == goal {
                return Some(walked);
            }
            if seen.insert(here) {
                open.extend(around(stagger, here).map(|next| {
                    let walked = walked + self.by_position.get(&next).map_or(1, |&hex| length(&self[hex]));
                    (Reverse(walked + distance(stagger, next, goal)), walked, next)
                }));
            }
        }
        None
    }
}

fn distance(stagger: Stagger, from: (i64, i64), to: (i64, i64)) -> i64 {
    // Places along a line are counted in half hexes, since every other line is pushed by one.
    let place = |position: (i64, i64)| {
        let (line, along, pushed) = in_its_line(stagger, position);
        (line, along * 2 + i64::from(pushed))
    };
    let (from, to) = (place(from), place(to));
    let (across, along) = ((from.0 - to.0).abs(), (from.1 - to.1).abs());
    across + (along - across).max(0) / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_two_rings_hold_6_and_12_hexes() {
        for &stagger in Stagger::ALL {
            for centre in [(0, 0), (3, 5)] {
                let all = (-9..9).flat_map(|column| (-9..9).map(move |row| (column, row)));
                let ring = |radius| all.clone().filter(|&hex| distance(stagger, centre, hex) == radius).count();
                assert_eq!([ring(0), ring(1), ring(2)], [1, 6, 12]);
                assert!(around(stagger, centre).into_iter().all(|hex| distance(stagger, centre, hex) == 1));
            }
        }
    }
}
