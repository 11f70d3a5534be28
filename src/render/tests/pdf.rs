use super::*;
use crate::document::{Art, Block, Figure};
use crate::draw::scene::{Label, Mark};

fn rows(count: usize) -> String {
    let rows: String = (1..=count).map(|n| format!("| Row{n}end | {n} |\n")).collect();
    format!("| Heading | Amount |\n|---|--:|\n{rows}")
}

fn pages(template: &str) -> Vec<String> {
    page_texts(&typeset(&[&document(template)], None))
}

fn uncompressed(pdf: &Pdf) -> String {
    let file = lopdf::Document::load_mem(&pdf.bytes).unwrap();
    file.objects.values().map(|object| format!("{object:?}\n")).collect()
}

#[test]
fn the_specimen_is_small_whole_and_the_same_every_time() {
    let specimen = document(SPECIMEN);
    let pdf = typeset(&[&specimen], None);
    assert_eq!(pdf.pages, 2);
    assert!(pdf.missing.is_empty(), "{:?}", pdf.missing);
    assert!(pdf.bytes.len() < 100_000, "the fonts alone are over 1 MB unless subset: {}", pdf.bytes.len());
    assert!(pdf.bytes == typeset(&[&specimen], None).bytes);
    let text = page_texts(&pdf).concat();
    for words in
        ["Ysolde Çelik", "Ярослав Мудрый", "Αλέξανδρος", "one office vacant", "first fine days", "Centaur Outriders"]
    {
        assert!(text.contains(&squeezed(words)), "{words} is not in {text}");
    }
    assert!(!text.contains("OnlyinMarkdown"));
}

#[test]
fn a_ligature_is_one_glyph_with_all_its_letters() {
    assert_eq!(pages("office flight"), ["officeflight"]);
}

#[test]
fn characters_without_a_font_are_reported() {
    assert_eq!(typeset(&[&document("王 of 国, e\u{301} ☐ soft\u{ad}hyphen 王")], None).missing, ['国', '王']);
}

#[test]
fn own_fonts_replace_or_back_up_the_built_in_ones() {
    let asset = |index: usize| typst_assets::fonts().nth(index).unwrap().to_vec();
    let (maths, roman) = (asset(8), asset(9));
    let write = |fonts: &Fonts| {
        let options = Options { fonts, theme: &Theme::default(), title: "", language: "en", banner: None };
        crate::render::pdf::write(&[&document("Sum ⨌")], &options)
    };
    assert_eq!(write(&FONTS).missing, ['⨌']);
    let pdf = write(&Fonts::new(vec![roman], vec![maths]).unwrap());
    assert!(pdf.missing.is_empty(), "{:?}", pdf.missing);
    let objects = uncompressed(&pdf);
    assert!(objects.contains("+NewCM10-Regular") && !objects.contains("Libertinus"));
    assert_eq!(Fonts::new(vec![asset(9)], vec![b"no font".to_vec()]).err().unwrap().index, 1);
}

#[test]
fn a_long_table_continues_under_its_header() {
    let pages = pages(&rows(150));
    assert!(pages.len() >= 3);
    assert!(pages.iter().all(|page| page.matches("HeadingAmount").count() == 1));
    assert!((1..=150).all(|n| pages.concat().matches(&format!("Row{n}end")).count() == 1));
}

#[test]
fn no_page_gets_fewer_than_three_rows_of_a_table_or_one_item_of_a_list() {
    for height in (600..750).step_by(10) {
        let space = format!("Top\n:: space height={height}pt\n");
        for (body, fewest) in [(rows(8), 3), ("- Row\n".repeat(8), 2)] {
            let counts: Vec<_> =
                pages(&(space.clone() + &body)).iter().map(|page| page.matches("Row").count()).collect();
            assert!(counts.iter().all(|&count| count == 0 || count >= fewest), "{height}: {counts:?}");
        }
    }
}

#[test]
fn a_book_never_ends_on_a_scrap() {
    let ending = format!(":: document flow\n{}::: columns\n::: column\n{}:::\n:::", "Words\n\n".repeat(20), rows(9));
    let last = try_document("last", &ending, "", "").unwrap();
    for height in (100..400).step_by(25) {
        let first = document(&format!("Top\n:: space height={height}pt"));
        let page = page_texts(&typeset(&[&first, &last], None)).pop().unwrap();
        assert!(page.contains("WordsHeading") && page.matches("Row").count() == 9, "{height}: {page}");
    }
}

#[test]
fn columns_run_over_pages_and_lose_nothing() {
    let side_by_side = format!("::: columns\n::: column\n{}:::\n::: column\nBeside\n:::\n:::\nAfter", rows(150));
    let newspaper = format!("::: flow columns=2\n{}:::\nAfter", rows(150));
    for (template, expected) in [(side_by_side, 4), (newspaper, 2)] {
        let pages = pages(&template);
        assert_eq!(pages.len(), expected);
        assert!((1..=150).all(|n| pages.concat().matches(&format!("Row{n}end")).count() == 1));
        assert!(pages[expected - 1].contains("After"));
    }
}

#[test]
fn a_sheet_shrinks_to_one_page_only_if_a_little_is_enough() {
    assert_eq!(pages(&rows(54)).len(), 2);
    assert_eq!(pages(&format!(":: document fit\n{}", rows(54))).len(), 1);
    assert_eq!(pages(&format!(":: document fit\n{}", rows(80))).len(), 2);
}

#[test]
fn a_heading_stays_with_its_text() {
    for count in 40..52 {
        let pages = pages(&format!("{}\n## Title\n\nBody", rows(count)));
        assert!(pages.iter().any(|page| page.contains("TitleBody")), "after {count} rows");
    }
}

#[test]
fn lines_fill_the_page_but_leave_room_for_what_follows() {
    assert_eq!(pages("Before\n:: lines fill\nAfter"), ["BeforeAfter"]);
}

#[test]
fn a_book_has_contents_bookmarks_headers_and_a_banner() {
    let page = |path: &str, template: &str| try_document(path, template, "", "").unwrap();
    let front = page("front", ":: document level=0\n::: title-page\n# Cover\n:::\n:: contents\nSee [it](doc:two).");
    let one = page("one", &format!(":: document header=\"Running\"\n# First\n{}", rows(60)));
    let two = page("two", ":: document level=2 flow\n# Second");
    let pdf = typeset(&[&front, &one, &two], Some("Keep out"));
    let pages = page_texts(&pdf);
    assert_eq!(pages.len(), 4);
    assert_eq!(pages[0], "KeepoutCover");
    assert!(pages[1].contains("First3Second4"), "{}", pages[1]);
    assert!(pages[3].contains("Annals") && pages[3].ends_with("Second4"), "{}", pages[3]);
    assert!(pages.iter().all(|page| page.starts_with("Keepout")));
    let contents = lopdf::Document::load_mem(&pdf.bytes).unwrap().get_toc().unwrap().toc;
    let marks: Vec<_> = contents.iter().map(|entry| (entry.level, entry.title.as_str(), entry.page)).collect();
    assert_eq!(marks, [(1, "First", 3), (2, "Second", 4)]);
    assert_eq!(uncompressed(&pdf).matches("/GoTo").count(), 3);
}

#[test]
fn an_image_is_embedded_once() {
    let story = "![](a.png) ![](a.png) ![](b.jpg)";
    let pdf = typeset(&[&try_document("page", ":: story id=story", "", story).unwrap()], None);
    let objects = uncompressed(&pdf);
    assert_eq!((objects.matches("/SMask").count(), objects.matches("/DCTDecode").count()), (1, 1));
}

#[test]
fn an_empty_document_is_one_page() {
    assert_eq!(typeset(&[&document("")], None).pages, 1);
}

/// A reader finds the glyphs as they stand from left to right.
#[test]
fn hebrew_and_arabic_are_read_from_the_right() {
    let backwards = |text: &str| squeezed(text).chars().rev().collect::<String>();
    let name = "עיר הזהב";
    for place in ["From {} on", "# From {} on", "| From {} | on |\n|-|-|", "::: panel title=\"From {}\"\non\n:::"] {
        assert_eq!(pages(&place.replace("{}", name)), [format!("From{}on", backwards(name))], "{place}");
    }
    for (text, seen) in [
        ("עיר הזהב was founded.", "בהזהריעwasfounded."),
        ("שלום **עולם** 120 Oda (ישן וטוב).", ".(בוטוןשי)Oda120םלועםולש"),
        ("At: עיר הזהב", "At:בהזהריע"),
        ("دار ٤٥ ورد", "درو٤٥راد"),
    ] {
        assert_eq!(pages(text), [seen]);
    }

    let mut scene = crate::draw::Scene { width: 200.0, height: 20.0, ..Default::default() };
    let label = crate::draw::seal("A", 9.0).marks.into_iter().find_map(|mark| match mark {
        Mark::Label(label) => Some(Label { text: format!("{name} 12"), max_width: None, halo: None, ..label }),
        _ => None,
    });
    scene.marks.push(Mark::Label(label.unwrap()));
    let figure = Figure::new(Art::Scene { id: String::new(), scene: scene.into() }, String::new());
    let drawn = Document { blocks: vec![Block::Figure(figure)], ..Document::default() };
    assert_eq!(page_texts(&typeset(&[&drawn], None)), [format!("12{}", backwards(name))]);
}

#[test]
fn a_hebrew_paragraph_is_broken_into_lines_before_it_is_turned() {
    let text = &pages(&format!("ראש {}סוף", "מילה ".repeat(40)))[0];
    assert!(text.find("שאר").unwrap() < text.find("ףוס").unwrap(), "{text}");
    assert!(text.starts_with("הלימ") && text.ends_with("הלימ"), "{text}");
}
