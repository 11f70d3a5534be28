//! A district's picture, and the sheet that holds it.

use std::io::Cursor;

use regex_lite::Regex;

use crate::driver::Folder;

const PICTURE: &str = "out/md/pictures/plan-stagfall_1.svg";

/// `rest` follows the town's own entry. Its buildings need no neighbours.
fn town(buildings: &str, rest: &str) -> Folder {
    Folder::campaign(&format!(
        "rules = 'ultimate-campaign'\n[kingdom]\nname = 'Greenmarch'\nalignment = 'NG'\n\
         [hexes]\nC4 = {{ terrain = 'hills', claimed = true }}\n\
         [[settlement]]\nname = 'Stagfall'\nhex = 'C4'\nbuildings = [{buildings}]\n{rest}\n"
    ))
}

fn picture(folder: &Folder) -> String {
    folder.run("build --format md").succeeds();
    folder.read(PICTURE)
}

/// Each line of text, with its anchor.
fn labels(svg: &str) -> Vec<(String, f32, f32)> {
    let text = Regex::new(r#"<text x="([^"]*)" y="([^"]*)"[^>]*>([^<]*)<"#).unwrap();
    text.captures_iter(svg).map(|it| (it[3].to_owned(), it[1].parse().unwrap(), it[2].parse().unwrap())).collect()
}

fn shapes(svg: &str) -> Vec<&str> {
    svg.lines().filter(|line| line.starts_with("<path")).collect()
}

#[test]
fn every_name_is_on_its_lot_and_every_free_lot_is_named() {
    let buildings =
        "{ type = 'Castle', at = 'C3' }, { type = 'Smithy', at = 'B5', name = 'The Forge', damaged = true }";
    for (style, size, rim) in [("", 512, 16.0), ("[style]\ngrid = 'plan'", 480, 0.0)] {
        let svg = picture(&town(buildings, style));
        assert!(svg.contains(&format!(r#"viewBox="0 0 {size} {size}""#)));
        let labels = labels(&svg);
        // Lots are 61 across, alleys 4 and streets 13, and the first lot starts at 38.
        let b5 = |x: f32, y: f32| (103.0..164.0).contains(&(x - rim)) && (316.0..377.0).contains(&(y - rim));
        let on_b5: Vec<&str> = labels.iter().filter(|(_, x, y)| b5(*x, *y)).map(|(text, ..)| &**text).collect();
        assert_eq!(on_b5, ["The Forge", "Smithy", "damaged"]);
        assert_eq!(labels.iter().filter(|(text, ..)| text.len() == 2).count(), 36 - 5);
    }
}

#[test]
fn a_house_keeps_its_look_as_the_town_grows() {
    let before = picture(&town("{ type = 'House', at = 'A1' }", ""));
    let after = picture(&town("{ type = 'Smithy', at = 'F6' }, { type = 'House', at = 'A1' }", ""));
    let gone = shapes(&before).into_iter().filter(|shape| !after.contains(shape));
    let start = Regex::new(r#"d="m([0-9.]+) ([0-9.]+)"#).unwrap();
    for shape in gone {
        assert!(start.captures(shape).unwrap()[1].parse::<f32>().unwrap() > 300.0, "{shape} is not near F6");
    }
}

#[test]
fn a_house_rule_building_is_drawn_from_its_parts_its_icon_or_its_name() {
    let drawn = |name: &str, keys: &str| {
        let rule = format!("[house.buildings.'{name}']\ncost = 1\n{keys}");
        let svg = picture(&town(&format!("{{ type = '{name}', at = 'A1', name = 'Ours' }}"), &rule));
        // The last shapes are the ribbon, which is as wide as the name, and the frame.
        let shapes = shapes(&svg);
        shapes[..shapes.len() - 6].concat()
    };
    let (granary, plain) = (drawn("Granary", ""), drawn("Oast", ""));
    assert!(drawn("Oast", "icon = 'Granary'") == granary && drawn("Old Granary", "") == granary);
    let composed = drawn("Oast", "parts = ['Tower brick', 'shed', 'sacks 80%']");
    assert!(plain != granary && composed != granary && composed != plain);
}

#[test]
fn a_slip_in_a_part_is_named() {
    let parts = "parts = ['towr', 'hall slat', 'hall 4, 5', 'hall 900x9', 'tree nan%', '', 7]";
    let run = town("", &format!("[house.buildings.Oast]\n{parts}")).run("check");
    run.exits(1).complains("did you mean tower?").complains("did you mean slate?");
    run.complains("\"4,\" is not a place").complains("\"900x9\" is not a place").complains("\"nan%\"");
}

#[test]
fn the_gms_picture_is_carried_once_and_small() {
    let buildings = "{ type = 'House', at = ['A1', 'A2', 'A3'] }, { type = 'House', at = 'B1', picture = 'own.svg' }";
    let folder = town(buildings, "[house.buildings.House]\npicture = 'house.png'");
    assert_eq!(folder.errors(), ["picture", "picture"]);
    let mut png = Cursor::new(Vec::new());
    let photo = image::RgbImage::from_fn(1200, 800, |x, y| image::Rgb([(x * y) as u8, x as u8, y as u8]));
    photo.write_to(&mut png, image::ImageFormat::Png).unwrap();
    folder.write("house.png", png.into_inner());
    folder.write(
        "own.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0H9V9Z"/></svg>"#,
    );
    folder.run("build").succeeds();
    let svg = folder.read(PICTURE);
    assert_eq!((svg.matches("<image").count(), svg.matches("<use").count()), (2, 4));
    assert!(svg.len() < 200_000, "{}", svg.len());
    let pdf = lopdf::Document::load(folder.path("out/pdf/settlements/stagfall.pdf")).unwrap();
    let widths = pdf.objects.values().filter_map(|it| it.as_stream().ok()?.dict.get(b"Width").ok()?.as_i64().ok());
    assert_eq!(widths.collect::<Vec<_>>(), [400]);
}

#[test]
fn a_hidden_person_is_listed_once_revealed() {
    let people = "people = [{ name = 'Oda', role = 'reeve' }, { name = 'Wren', role = 'fence', hidden = true }]\n\
                  [[turn]]\nstability_roll = 'skip'\nincome_roll = 'skip'\nset.unrest = 0\nevents = []\npeople = { name = 'Lem', role = 'bard' }\n\
                  [[turn]]\nstability_roll = 'skip'\nincome_roll = 'skip'\nset.unrest = 0\nevents = []\nreveal = 'Wren'";
    let folder = town("", people);
    folder.edit("campaign.toml", "[kingdom]", "allow = ['role-vacant', 'must-lose-hex']\n[kingdom]");
    let listed = |turn: u8| {
        folder.run(&format!("build --format md --turn {turn}")).succeeds();
        let sheet = folder.read("out/md/settlements/stagfall.md");
        ["**Oda**, reeve", "**Lem**, bard", "Wren"].map(|person| sheet.contains(person))
    };
    assert_eq!([0, 1, 2].map(listed), [[true, false, false], [true, true, false], [true, true, true]]);
}

#[test]
fn an_ordinary_town_is_one_page_and_a_small_picture() {
    for (campaign, town) in [("bellwater", "ferrygate"), ("eelmarket", "sluys"), ("kestrel-march", "highgate")] {
        let folder = Folder::copy_of(&format!("campaigns/{campaign}"));
        folder.run("build --paper letter").succeeds();
        let pdf = lopdf::Document::load(folder.path(&format!("out/pdf/settlements/{town}.pdf"))).unwrap();
        assert_eq!(pdf.get_pages().len(), 1, "{town}");
        let bytes = folder.read(&format!("out/md/pictures/plan-{town}_1.svg")).len();
        assert!(bytes < 200_000, "{town} takes {bytes} bytes");
    }
}
