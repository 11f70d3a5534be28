//! A turn's `gain`: what comes at no cost.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{BuildingEntry, HexEntry, HexRef, Improve, LandEntry, Notes, SettlementEntry};
use crate::source::{Node, Read, Reader, Shape, Spanned, record};

record! {
    pub struct Gain {
        /// Labels of hexes already listed, or a table of new ones as in [hexes].
        hexes: GainedHexes,
        /// Land kept as counts, as in [land].
        land: LandEntry,
        /// Settlements, as in [[settlement]]; an existing name adds to that one.
        settlements as "settlement": Vec<SettlementEntry>,
        /// Buildings, as in `build`.
        buildings: Vec<BuildingEntry>,
        /// Improvements, as in `improve`.
        improvements: Vec<Improve>,
        [flat] notes: Notes,
    }
}

#[derive(Clone, Debug)]
pub enum GainedHexes {
    Listed(Vec<HexRef>),
    New(IndexMap<Arc<str>, Spanned<HexEntry>>),
}

impl Default for GainedHexes {
    fn default() -> Self {
        Self::Listed(Vec::new())
    }
}

impl Read for GainedHexes {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        if node.is_table() && node.get("hex").or(node.get("terrain")).is_none() {
            Read::read(node, reader).map(Self::New)
        } else {
            Read::read(node, reader).map(Self::Listed)
        }
    }

    fn shape() -> Shape {
        Shape::Either(vec![Vec::<HexRef>::shape(), Shape::Map(String::shape, HexEntry::shape)])
    }
}
