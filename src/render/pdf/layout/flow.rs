//! Pours a column of pieces into the room that a page has left.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::draw::scene::Stroke;
use crate::render::pdf::frame::{Frame, Item};

/// How far a picture may shrink to stay on its page.
const MIN_PICTURE_SCALE: f32 = 0.7;
/// Columns no taller than this move to the next page whole; taller ones need this much room to start.
const UNBROKEN_COLUMNS: f32 = 130.0;
/// Lines to write on, where there is no page foot to fill up to.
const DEFAULT_LINES: f32 = 2.0;
const TOLERANCE: f32 = 0.05;

pub type Queue = VecDeque<Piece>;

/// A slice across a column. A page may break between any two pieces, unless the first is sticky.
#[derive(Clone)]
pub struct Piece {
    pub body: Body,
    pub x: f32,
    /// The space between two pieces is the larger of their claims; at the top of a page there is none.
    pub above: f32,
    pub below: f32,
    pub sticky: bool,
    /// A table's header, for when this row is the first on a page.
    pub repeated: Option<Arc<Frame>>,
}

#[derive(Clone)]
pub enum Body {
    /// `width` is what the frame is centred in if it must shrink.
    Fixed {
        frame: Arc<Frame>,
        width: f32,
        elastic: bool,
    },
    /// Columns side by side, each at its own x.
    Columns {
        columns: Vec<(f32, Queue)>,
        height: f32,
    },
    /// One column that runs on through several.
    Newspaper {
        xs: Vec<f32>,
        pieces: Queue,
        height: f32,
    },
    /// As many ruled lines as there is room for.
    Lines {
        width: f32,
        pitch: f32,
        stroke: Stroke,
    },
    PageBreak,
}

#[derive(Clone, Copy)]
pub struct Room {
    pub height: f32,
    /// The height of an empty page.
    pub page: f32,
    /// Nothing stands above, so a later page would offer no more.
    pub fresh: bool,
}

impl Room {
    const ENDLESS: Room = Room::page(f32::INFINITY);

    pub const fn page(height: f32) -> Room {
        Room { height, page: height, fresh: true }
    }
}

impl Piece {
    pub fn new(body: Body) -> Piece {
        Piece { body, x: 0.0, above: 0.0, below: 0.0, sticky: false, repeated: None }
    }

    pub fn fixed(frame: Frame) -> Piece {
        Piece::new(Body::Fixed { frame: Arc::new(frame), width: 0.0, elastic: false })
    }

    pub fn columns(columns: Vec<(f32, Queue)>) -> Piece {
        let height = columns.iter().map(|(_, pieces)| height(pieces)).fold(0.0, f32::max);
        Piece::new(Body::Columns { columns, height })
    }

    pub fn newspaper(xs: Vec<f32>, pieces: Queue) -> Piece {
        let height = height(&pieces) / xs.len() as f32;
        Piece::new(Body::Newspaper { xs, pieces, height })
    }

    pub fn spaced(self, above: f32, below: f32) -> Piece {
        Piece { above, below, ..self }
    }

    pub fn sticky(self) -> Piece {
        Piece { sticky: true, ..self }
    }

    fn height(&self) -> f32 {
        match &self.body {
            Body::Fixed { frame, .. } => frame.height,
            Body::Columns { height, .. } | Body::Newspaper { height, .. } => *height,
            Body::Lines { pitch, .. } => DEFAULT_LINES * pitch,
            Body::PageBreak => 0.0,
        }
    }

    /// The room that the piece needs to begin on a page.
    fn least_height(&self) -> f32 {
        let start = |pieces: &Queue| lead(pieces, f32::INFINITY).least;
        match &self.body {
            Body::Fixed { frame, elastic: true, .. } => frame.height * MIN_PICTURE_SCALE,
            Body::Columns { columns, height } => {
                columns.iter().map(|(_, pieces)| start(pieces)).fold(height.min(UNBROKEN_COLUMNS), f32::max)
            }
            Body::Newspaper { pieces, height, .. } => start(pieces).max(height.min(UNBROKEN_COLUMNS / 2.0)),
            _ => self.height(),
        }
    }

    fn stretches(&self) -> bool {
        match &self.body {
            Body::Lines { .. } => true,
            Body::Columns { columns, .. } => columns.iter().flat_map(|(_, pieces)| pieces).any(Piece::stretches),
            _ => false,
        }
    }
}

/// Marks the place of whatever comes next.
pub fn anchor(name: String) -> Piece {
    Piece::fixed(Frame { height: 0.0, items: vec![(0.0, 0.0, Item::Anchor(name))] }).sticky()
}

/// Raises the space around a run of pieces to at least these amounts.
pub fn spaced(mut pieces: Vec<Piece>, above: f32, below: f32) -> Vec<Piece> {
    if let Some(first) = pieces.first_mut() {
        first.above = first.above.max(above);
    }
    if let Some(last) = pieces.last_mut() {
        last.below = last.below.max(below);
    }
    pieces
}

/// Keeps pieces on one page, if one page can hold them.
pub fn kept(mut pieces: Vec<Piece>) -> Vec<Piece> {
    pieces.iter_mut().rev().skip(1).for_each(|piece| piece.sticky = true);
    pieces
}

/// Keeps the first two and the last two pieces together, so that no line stands alone on a page.
pub fn without_widows(mut pieces: Vec<Piece>) -> Vec<Piece> {
    if let Some(last_but_one) = pieces.len().checked_sub(2) {
        pieces[0].sticky = true;
        pieces[last_but_one].sticky = true;
    }
    pieces
}

/// Keeps the end of a text together, so that its last page is at least a quarter full; a short text is not broken.
pub fn with_full_ending(pieces: &mut [Piece], page: f32) {
    let least = if height(&*pieces) < 0.45 * page { f32::INFINITY } else { page / 4.0 };
    let mut kept = 0.0;
    for (from_end, piece) in pieces.iter_mut().rev().enumerate() {
        if kept >= least || kept + piece.height() > page / 2.0 {
            break;
        }
        kept += piece.height() + piece.below;
        piece.sticky |= from_end > 0;
        if matches!(piece.body, Body::Columns { .. }) && !piece.stretches() {
            piece.body = Piece::fixed(stack(vec![Piece::new(piece.body.clone())])).body;
        }
    }
}

/// The height of pieces up to the first page break, if nothing is stretched or shrunk.
pub fn height<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> f32 {
    let mut cursor = Cursor::default();
    for piece in pieces.into_iter().take_while(|piece| !matches!(piece.body, Body::PageBreak)) {
        cursor.pass(piece, piece.height());
    }
    cursor.y
}

/// All the pieces in one frame.
pub fn stack(pieces: Vec<Piece>) -> Frame {
    let (mut queue, mut frame) = (Queue::from(pieces), Frame::default());
    while !queue.is_empty() {
        frame.append(0.0, fill(&mut queue, Room::ENDLESS));
    }
    frame
}

/// Tracks the way down a column.
#[derive(Default, Clone, Copy)]
struct Cursor {
    y: f32,
    /// The space that the last piece wants below it.
    pending: f32,
}

impl Cursor {
    fn top_of(self, piece: &Piece) -> f32 {
        if self.y == 0.0 { 0.0 } else { self.y + self.pending.max(piece.above) }
    }

    fn pass(&mut self, piece: &Piece, height: f32) {
        *self = match height {
            0.0 => Cursor { y: self.y, pending: self.pending.max(piece.above).max(piece.below) },
            _ => Cursor { y: self.top_of(piece) + height, pending: piece.below },
        };
    }
}

/// Pieces that stick together.
struct Chain {
    length: usize,
    least: f32,
}

/// The chain at the front of the queue. Measuring stops once it is taller than `limit`.
fn lead(queue: &Queue, limit: f32) -> Chain {
    let (mut cursor, mut length) = (Cursor::default(), 0);
    for piece in queue {
        if length > 0 && matches!(piece.body, Body::PageBreak) {
            break;
        }
        length += 1;
        cursor.pass(piece, piece.least_height());
        if !piece.sticky || cursor.y > limit {
            break;
        }
    }
    Chain { length, least: cursor.y }
}

/// Takes from the queue as much as fits the room. A fresh room always takes something.
pub fn fill(queue: &mut Queue, room: Room) -> Frame {
    let (mut frame, mut cursor) = (Frame::default(), Cursor::default());
    let mut fresh = room.fresh;
    if let Some(Piece { repeated: Some(header), x, .. }) = queue.front() {
        frame.nest(*x, 0.0, header.clone());
        cursor.y = header.height;
    }
    'page: while let Some(first) = queue.front() {
        let chain = lead(queue, room.page);
        let top = cursor.top_of(queue.iter().take(chain.length).find(|piece| piece.height() > 0.0).unwrap_or(first));
        let fits = top + chain.least <= room.height + TOLERANCE;
        // A chain that no page could hold is broken where it must be, but does not begin at the very foot.
        let breaks_anyway = chain.least > room.page && room.height - top > room.page / 3.0;
        if !fits && !fresh && !breaks_anyway {
            break;
        }
        for following in (0..chain.length).rev() {
            let Some(piece) = queue.pop_front() else { break };
            if matches!(piece.body, Body::PageBreak) {
                if fresh {
                    continue;
                }
                break 'page;
            }
            let top = cursor.top_of(&piece);
            if !fresh && top + piece.least_height() > room.height + TOLERANCE {
                queue.push_front(piece);
                break 'page;
            }
            let left = Room { height: room.height - top, fresh, ..room };
            let height = share(&piece, queue, if fits { following } else { 0 }, left.height);
            let (placed, rest) = place(&piece, Room { height, ..left }, &mut frame, top);
            cursor.pass(&piece, placed);
            fresh &= placed == 0.0;
            if let Some(rest) = rest {
                queue.push_front(Piece { x: piece.x, below: piece.below, ..rest });
                break 'page;
            }
        }
    }
    Frame { height: cursor.y, ..frame }
}

/// How much of the `left` height a piece may take, given the `stuck` pieces that must follow it on the page.
fn share(piece: &Piece, queue: &Queue, stuck: usize, left: f32) -> f32 {
    let gap = queue.front().map_or(0.0, |next| next.above.max(piece.below));
    let beside = |rest: f32| if rest > 0.0 { left - gap - rest - TOLERANCE } else { left };
    match piece.body {
        Body::Fixed { elastic: true, .. } if stuck > 0 => {
            beside(height(queue.iter().take(stuck))).max(piece.least_height()).min(left)
        }
        _ if piece.stretches() => beside(height(queue)).max(piece.height() + TOLERANCE).min(left),
        _ => left,
    }
}

/// Puts a piece into `frame`. Returns the height that it took and whatever did not fit.
fn place(piece: &Piece, room: Room, frame: &mut Frame, top: f32) -> (f32, Option<Piece>) {
    let (content, rest) = match &piece.body {
        Body::Fixed { frame: content, width, .. } => {
            let fits = content.height <= room.height.max(0.0) + TOLERANCE;
            let scale = if fits { 1.0 } else { room.height.max(1.0) / content.height };
            frame.put(piece.x + width * (1.0 - scale) / 2.0, top, Item::Group { frame: content.clone(), scale });
            return (content.height * scale, None);
        }
        Body::Columns { columns, .. } => side_by_side(columns.clone(), room),
        Body::Newspaper { xs, pieces, height } => newspaper(xs, pieces, *height, room),
        Body::Lines { width, pitch, stroke } => {
            let count =
                if room.height.is_finite() { ((room.height + TOLERANCE) / pitch).floor() } else { DEFAULT_LINES };
            let mut lines = Frame::new(count.max(0.0) * pitch);
            (1..=count as usize).for_each(|line| lines.rule(0.0, line as f32 * pitch, *width, *stroke));
            (lines, None)
        }
        Body::PageBreak => (Frame::default(), None),
    };
    let height = content.height;
    frame.nest(piece.x, top, content);
    (height, rest)
}

fn side_by_side(mut columns: Vec<(f32, Queue)>, room: Room) -> (Frame, Option<Piece>) {
    let mut frame = Frame::default();
    for (x, pieces) in &mut columns {
        let column = fill(pieces, room);
        frame.height = frame.height.max(column.height);
        frame.nest(*x, 0.0, column);
    }
    let unfinished = columns.iter().any(|(_, pieces)| !pieces.is_empty());
    (frame, unfinished.then(|| Piece::columns(columns)))
}

/// Fills the columns in turn. If all fits, they are made as even as can be; `even` is the height they would then have.
fn newspaper(xs: &[f32], pieces: &Queue, even: f32, room: Room) -> (Frame, Option<Piece>) {
    let pour = |room: Room| {
        let (mut frame, mut rest) = (Frame::default(), pieces.clone());
        for x in xs {
            let column = fill(&mut rest, room);
            frame.height = frame.height.max(column.height);
            frame.nest(*x, 0.0, column);
        }
        (frame, rest)
    };
    let (mut best, rest) = pour(room);
    if !rest.is_empty() {
        return (best, Some(Piece::newspaper(xs.to_vec(), rest)));
    }
    let mut too_low = even * 0.8;
    while best.height - too_low > 2.0 {
        let height = (too_low + best.height) / 2.0;
        match pour(Room { height, fresh: false, ..room }) {
            (frame, rest) if rest.is_empty() && frame.height < best.height => best = frame,
            _ => too_low = height,
        }
    }
    (best, None)
}
