//! Assembles the file: printpdf writes its pages, fonts, pictures and links, and the rest is added to its object tree.

use std::collections::{BTreeMap, HashMap};

use lopdf::{Dictionary, Object, ObjectId, Stream, StringFormat, dictionary};
use printpdf::{Mm, PdfDocument, PdfPage, PdfSaveOptions};
use rayon::prelude::*;

use super::canvas::round;
use super::forms;
use super::glyphs::Numbering;
use super::paint::{Painter, Sheet};
use super::text::utf16;
use crate::document::zlib;
use crate::render::pdf::frame::{OutlineEntry, Spot};
use crate::render::pdf::layout::Book;
use crate::render::pdf::{Options, Pdf, destination_name};
use crate::render::text::printable;

/// Higher levels take twice the time to save a third of the size.
const COMPRESSION: i32 = 1;
/// So many pages are held at a time before they are compressed.
const BATCH: usize = 32;

pub fn save(book: Book, options: &Options) -> Pdf {
    let Book { pages, outline, anchors } = book;
    let page_heights: Vec<f32> = pages.iter().map(|page| page.frame.height).collect();
    let paint = |page| {
        let sheet = Sheet::blank(page);
        Painter { fonts: options.fonts, anchors: &anchors, page_heights: &page_heights, sheet }.page(page)
    };
    let (mut pdf, mut glyphs, mut contents) = (PdfDocument::new(options.title), Numbering::default(), Vec::new());
    for batch in pages.chunks(BATCH) {
        let mut canvases = Vec::new();
        for sheet in batch.par_iter().map(paint).collect::<Vec<Sheet>>() {
            let (page, canvas) = sheet.split(&mut pdf.resources);
            glyphs.add(&canvas.glyphs);
            pdf.pages.push(page);
            canvases.push(canvas);
        }
        contents.par_extend(canvases.into_par_iter().map(|canvas| {
            // A large map is mostly digits, and a long chronicle has one for each year.
            let level = if canvas.forms.is_empty() { COMPRESSION } else { forms::COMPRESSION };
            let mut stream = Stream::new(Dictionary::new(), canvas.finish(&glyphs));
            deflate(&mut stream, level);
            stream
        }));
    }
    let specimen = glyphs.embed(options.fonts, &mut pdf.resources);
    pdf.pages.push(PdfPage::new(Mm(1.0), Mm(1.0), specimen));
    let mut file =
        pdf.to_lopdf_document(&PdfSaveOptions { optimize: false, ..PdfSaveOptions::default() }, &mut Vec::new());
    drop(pdf);
    fill_pages(&mut file, contents).expect("printpdf writes a tree of pages");
    describe(&mut file, options);
    add_destinations(&mut file, &anchors, &page_heights);
    add_bookmarks(&mut file, &outline, &anchors, &page_heights);
    compress(&mut file);
    // Writing takes one thread, which leaves the others free for this.
    crate::free_later(pages);
    let mut bytes = Vec::new();
    file.save_to(&mut bytes).expect("writing to memory cannot fail");
    crate::free_later(file);
    Pdf { bytes, pages: page_heights.len(), missing: glyphs.missing.into_iter().collect() }
}

/// Puts each page's contents under its pictures, and takes out the specimen, which is the last page.
fn fill_pages(file: &mut lopdf::Document, contents: Vec<Stream>) -> lopdf::Result<()> {
    let pages: Vec<ObjectId> = file.page_iter().collect();
    let (count, specimen) = (contents.len(), pages[contents.len()]);
    for (&page, stream) in pages.iter().zip(contents) {
        let stream = file.add_object(stream);
        let page = file.get_dictionary_mut(page)?;
        page.set("Contents", vec![stream.into(), page.get(b"Contents")?.clone()]);
    }
    let part = |key: &[u8]| file.get_dictionary(specimen)?.get(key)?.as_reference();
    let (parent, unwanted) = (part(b"Parent")?, [specimen, part(b"Contents")?, part(b"Resources")?]);
    file.objects.retain(|id, _| !unwanted.contains(id));
    let parent = file.get_dictionary_mut(parent)?;
    parent.get_mut(b"Kids")?.as_array_mut()?.truncate(count);
    parent.set("Count", count as i64);
    Ok(())
}

fn text(text: &str) -> Object {
    Object::String(utf16(&printable(text).replace(['\n', '\t'], " ")), StringFormat::Hexadecimal)
}

/// Replaces printpdf's description, which has dates, an empty claim to be PDF/X, and ids from a counter.
fn describe(file: &mut lopdf::Document, options: &Options) {
    file.version = "1.7".to_owned();
    file.trailer.remove(b"ID");
    if let Ok(info) = file.trailer.get(b"Info").and_then(Object::as_reference) {
        file.set_object(info, dictionary! { "Title" => text(options.title), "Creator" => text("Domesday") });
    }
    if let Ok(catalog) = file.catalog_mut() {
        catalog.set("Lang", Object::string_literal(options.language));
        // Tiles only fit their grid if neither is scaled by the print dialog.
        catalog.set("ViewerPreferences", dictionary! { "DisplayDocTitle" => true, "PrintScaling" => "None" });
    }
}

fn destination(spot: &Spot, pages: &[ObjectId], heights: &[f32]) -> Vec<Object> {
    let top = round(heights[spot.page] - spot.y);
    vec![pages[spot.page].into(), "XYZ".into(), Object::Null, top.into(), Object::Null]
}

/// Names the start of each document after its path, so that an address can open the book there.
fn add_destinations(file: &mut lopdf::Document, anchors: &HashMap<String, Spot>, heights: &[f32]) {
    let pages: Vec<ObjectId> = file.page_iter().collect();
    let starts: BTreeMap<_, _> = anchors.iter().filter(|(name, _)| !name.contains('#')).collect();
    if starts.len() < 2 {
        return;
    }
    let named =
        starts.into_iter().map(|(path, spot)| (destination_name(path), destination(spot, &pages, heights).into()));
    let names = file.add_object(named.collect::<Dictionary>());
    if let Ok(catalog) = file.catalog_mut() {
        catalog.set("Dests", names);
    }
}

/// printpdf's own bookmarks cannot nest, or point into a page.
fn add_bookmarks(
    file: &mut lopdf::Document,
    outline: &[OutlineEntry],
    anchors: &HashMap<String, Spot>,
    heights: &[f32],
) {
    let pages: Vec<ObjectId> = file.page_iter().collect();
    let marks = outline.iter().filter_map(|entry| {
        let target = destination(anchors.get(&entry.anchor)?, &pages, heights);
        Some((entry.level, dictionary! { "Title" => text(&entry.title), "Dest" => target }))
    });
    let marks: Vec<(usize, Dictionary)> = marks.collect();
    if marks.is_empty() {
        return;
    }
    let (root, mut node) = (file.new_object_id(), dictionary! { "Type" => "Outlines" });
    let count = adopt(file, root, &mut node, &marks);
    node.set("Count", count);
    file.set_object(root, node);
    if let Ok(catalog) = file.catalog_mut() {
        catalog.set("Outlines", root);
        if pages.len() > 2 {
            catalog.set("PageMode", "UseOutlines");
        }
    }
}

/// Hangs bookmarks below a parent, each with the deeper ones that follow it folded in. Returns how many it hung.
fn adopt(
    file: &mut lopdf::Document,
    parent_id: ObjectId,
    parent: &mut Dictionary,
    mut marks: &[(usize, Dictionary)],
) -> i64 {
    let mut families = Vec::new();
    while let Some(((level, node), rest)) = marks.split_first() {
        let (children, after) = rest.split_at(rest.iter().take_while(|(deeper, _)| deeper > level).count());
        families.push((file.new_object_id(), node, children));
        marks = after;
    }
    for (index, &(id, node, children)) in families.iter().enumerate() {
        let mut node = node.clone();
        node.set("Parent", parent_id);
        match index.checked_sub(1) {
            Some(previous) => node.set("Prev", families[previous].0),
            None => parent.set("First", id),
        }
        match families.get(index + 1) {
            Some(next) => node.set("Next", next.0),
            None => parent.set("Last", id),
        }
        if !children.is_empty() {
            let count = adopt(file, id, &mut node, children);
            node.set("Count", -count);
        }
        file.set_object(id, node);
    }
    families.len() as i64
}

fn compress(file: &mut lopdf::Document) {
    let streams = file.objects.values_mut().filter_map(|object| object.as_stream_mut().ok());
    // Most pages have no picture, and so an empty stream.
    let plain: Vec<_> = streams.filter(|stream| !stream.dict.has(b"Filter") && !stream.content.is_empty()).collect();
    plain.into_par_iter().for_each(|stream| deflate(stream, COMPRESSION));
}

fn deflate(stream: &mut Stream, level: i32) {
    stream.set_content(zlib::compress(&stream.content, level));
    stream.dict.set("Filter", "FlateDecode");
}
