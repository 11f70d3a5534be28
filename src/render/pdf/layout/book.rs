//! Binds documents into numbered pages.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::flow::{self, Body, Piece, Queue, Room, anchor};
use super::furniture::Geometry;
use super::setter::Setter;
use crate::document::{Alignment, Block, Document, Format, plain_text};
use crate::render::pdf::Options;
use crate::render::pdf::frame::{Frame, Item, OutlineEntry, Page, Spot};

/// The sizes tried in turn for a sheet that should fit one page.
const ZOOMS: [f32; 8] = [1.0, 0.97, 0.94, 0.91, 0.88, 0.85, 0.82, 0.79];

pub struct Book {
    pub pages: Vec<Page>,
    pub outline: Vec<OutlineEntry>,
    pub anchors: HashMap<String, Spot>,
}

/// A page's text, before its margins are filled.
struct PageBody<'a> {
    body: Frame,
    geometry: Geometry,
    /// The first document of the run of pages that this one belongs to.
    opener: &'a Document,
    is_first: bool,
}

pub fn book(documents: &[&Document], options: &Options) -> Book {
    let outline = outline(documents);
    let paths: HashSet<&str> = documents.iter().map(|document| document.path.as_str()).collect();
    let setter = Setter {
        fonts: options.fonts,
        theme: options.theme,
        paths: &paths,
        outline: &outline,
        path: "",
        width: 0.0,
        page_height: 0.0,
        zoom: 1.0,
        text: Setter::body_type(options.theme),
        leading: 1.26,
        alignment: Alignment::Left,
        justify: false,
        in_flow: false,
        in_story: false,
    };
    let runs: Vec<&[&Document]> = documents.chunk_by(|_, next| next.print.flow).collect();
    let bodies = runs.into_par_iter().flat_map_iter(|run| {
        let geometry = geometry(run[0], documents.len() > 1, options);
        let bodies = setter.on(geometry).paginate(run).into_iter().enumerate();
        bodies.map(move |(index, body)| PageBody { body, geometry, opener: run[0], is_first: index == 0 })
    });
    let (pages, anchors) = setter.bind(bodies.collect(), documents, options);
    Book { pages, outline, anchors }
}

/// A book lists its documents, and a single document its headings.
fn outline(documents: &[&Document]) -> Vec<OutlineEntry> {
    if let [document] = documents {
        let headings = document.headings(Format::Pdf).into_iter().filter(|heading| (2..=3).contains(&heading.level));
        let entries = headings.map(|heading| OutlineEntry {
            level: usize::from(heading.level) - 1,
            title: plain_text(&heading.content),
            anchor: format!("{}#{}", document.path, heading.anchor),
        });
        return entries.collect();
    }
    let listed = documents.iter().filter(|document| document.print.level > 0 && !document.title.is_empty());
    listed.map(|d| OutlineEntry { level: d.print.level, title: d.title.clone(), anchor: d.path.clone() }).collect()
}

fn geometry(document: &Document, among_others: bool, options: &Options) -> Geometry {
    let (width, height) = options.theme.paper.size();
    let size = if document.print.landscape { (height, width) } else { (width, height) };
    let is_book = document.print.flow || (among_others && !document.print.fit);
    Geometry::new(size, is_book, options.banner.is_some())
}

impl Setter<'_> {
    fn on(self, geometry: Geometry) -> Self {
        Setter { width: geometry.text_width(), page_height: geometry.text_height(), ..self }
    }

    /// The pages of documents that follow one another without a break; at least one.
    fn paginate(self, run: &[&Document]) -> Vec<Frame> {
        let mut pieces: Vec<Vec<Piece>> = run.par_iter().map(|document| self.document(document)).collect();
        if let [_, .., last] = &mut pieces[..] {
            flow::with_full_ending(last, self.page_height);
        }
        let mut queue: Queue = pieces.into_iter().flatten().collect();
        let mut pages = Vec::new();
        while !queue.is_empty() {
            let page = flow::fill(&mut queue, Room::page(self.page_height));
            if page.height > 0.0 || pages.is_empty() {
                pages.push(page);
            }
        }
        pages
    }

    fn document(self, document: &Document) -> Vec<Piece> {
        let setter = Setter { path: &document.path, ..self };
        let mut pieces = vec![anchor(document.path.clone()).spaced(2.4 * self.em(), 0.0)];
        if !document.print.fit || document.print.flow {
            pieces.extend(setter.blocks(&document.blocks));
        } else {
            for sheet in document.blocks.split(|block| matches!(block, Block::PageBreak)) {
                pieces.extend(setter.fitted(sheet));
                pieces.push(Piece::new(Body::PageBreak));
            }
        }
        // Nothing sticks to the next document.
        pieces.last_mut().into_iter().for_each(|last| last.sticky = false);
        pieces
    }

    /// One page if a little shrinking is enough for that, or else the pieces at full size.
    fn fitted(self, blocks: &[Block]) -> Vec<Piece> {
        let full_size = self.blocks(blocks);
        // Smaller type makes lines shorter as well as lower, so the height falls with at most the square of the zoom.
        // Pictures can give way by themselves too.
        let least = 0.8 * flow::height(&full_size);
        for zoom in ZOOMS.into_iter().filter(|zoom| least * zoom * zoom <= self.page_height) {
            let setter = Setter { width: self.width / zoom, page_height: self.page_height / zoom, zoom, ..self };
            let mut queue = Queue::from(if zoom == 1.0 { full_size.clone() } else { setter.blocks(blocks) });
            let page = flow::fill(&mut queue, Room::page(setter.page_height));
            if queue.is_empty() {
                let mut frame = Frame::new(page.height * zoom);
                frame.put(0.0, 0.0, Item::Group { frame: page.into(), scale: zoom });
                return vec![Piece::fixed(frame)];
            }
        }
        full_size
    }

    /// Fills the margins, and finds the page of every anchor.
    fn bind(
        self,
        bodies: Vec<PageBody>,
        documents: &[&Document],
        options: &Options,
    ) -> (Vec<Page>, HashMap<String, Spot>) {
        let by_path: HashMap<&str, &Document> = documents.iter().map(|d| (d.path.as_str(), *d)).collect();
        let (mut pages, mut anchors, mut current) = (Vec::new(), HashMap::new(), None);
        let is_numbered = bodies.len() > 1;
        for (index, PageBody { body, geometry, opener, is_first }) in bodies.into_iter().enumerate() {
            // As in a dictionary, the header names the first document to begin on the page, or else the one running on.
            let (running_on, mut begun, mut is_title_page) = (current.filter(|_| !is_first), None, false);
            body.visit(geometry.top, 1.0, &mut |y, item| match item {
                Item::Anchor(name) => {
                    anchors.entry(name.clone()).or_insert(Spot { page: index, y });
                    current = by_path.get(name.as_str()).copied().or(current);
                    begun = begun.or(by_path.get(name.as_str()).copied());
                }
                Item::TitlePage => is_title_page = true,
                _ => {}
            });
            let print = &begun.or(running_on).unwrap_or(opener).print;
            let (setter, mut frame) = (self.on(geometry), Frame::new(geometry.height));
            if let Some(banner) = options.banner {
                setter.banner(banner, geometry, &mut frame);
            }
            if !is_first && !is_title_page {
                let header = if print.header == options.title { "" } else { &print.header };
                setter.header(options.title, header, geometry, &mut frame);
            }
            frame.nest(geometry.side, geometry.top, body);
            if !is_title_page {
                setter.footer(&print.footer, is_numbered.then_some(index + 1), geometry, &mut frame);
            }
            pages.push(Page { width: geometry.width, frame });
        }
        (pages, anchors)
    }
}
