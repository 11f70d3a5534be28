use super::*;
use crate::draw::path::{Rect, rect};
use crate::draw::scene::Mark;

/// Every hex has an icon and both ways, every fifth a town, and every seventh a name.
fn map(side: i32, stagger: Stagger) -> Map<'static> {
    let feature = |icon: &str| &*Box::leak(Box::new(Feature::new(icon.into(), icon.into())));
    let hex = |i: i32| Hex {
        cell: (i % side, i / side),
        label: format!("{i:04}").leak(),
        terrain: Some(Box::leak(Box::new(Ground::new("Forest".into(), None)))),
        features: ["farm", "road", "river"].map(feature).into(),
        name: (i % 7 == 0).then(|| &*format!("Fen{i}").leak()),
        town: (i % 5 == 0).then(|| Town { name: format!("Upper Town{i}"), ..Town::default() }),
        ..Hex::default()
    };
    Map { hexes: (0..side * side).map(hex).collect(), stagger, ..Map::default() }
}

#[test]
fn no_label_is_dropped_covered_or_crossed_at_any_size() {
    for (side, stagger) in
        [(1, Stagger::EvenColumns), (3, Stagger::OddRows), (24, Stagger::EvenColumns), (12, Stagger::EvenRows)]
    {
        let map = map(side, stagger);
        let sheet = Sheet::new(&map, Layout::fit(&map, 520.0, 600.0));
        let scene = sheet.draw();
        let count =
            |start: &str| scene.labels().flat_map(|it| it.text.split(' ')).filter(|it| it.starts_with(start)).count();
        let all = 0..side * side;
        assert_eq!(
            [count("0"), count("Town"), count("Fen")],
            [1, 5, 7].map(|every| all.clone().step_by(every).count())
        );

        let (boxes, page): (Vec<Rect>, _) =
            (scene.labels().map(|it| it.bounds()).collect(), rect(0.0, 0.0, scene.width, scene.height));
        for (at, area) in boxes.iter().enumerate() {
            assert!(area.corners().iter().all(|corner| page.holds(*corner)));
            assert!(!boxes[..at].iter().any(|other| other.overlaps(*area)), "{:?}", scene.labels().nth(at));
        }
        for (hex, network) in map.hexes.iter().flat_map(|hex| sheet.networks.iter().map(move |network| (hex, network)))
        {
            let label = scene.labels().find(|label| label.text == hex.label).unwrap().bounds().grown(0.8);
            assert!(
                !network.course(&sheet, hex).samples().into_iter().any(|at| label.holds(at)),
                "{stagger:?} {hex:?}"
            );
        }
    }
}

#[test]
fn a_minute_map_stamps_each_road_where_it_would_have_been_drawn() {
    let map = map(70, Stagger::OddRows);
    let sheet = Sheet::new(&map, Layout::fit(&map, 520.0, 600.0));
    assert!(sheet.layout.is_minute());
    let mut scene = Scene::default();
    sheet.networks[1].draw(&mut scene, &sheet, &map.hexes.iter().collect::<Vec<_>>());
    assert!(scene.marks.len() < 100, "{} shapes", scene.marks.len());

    let stamps = scene.marks.iter().filter_map(|mark| match mark {
        Mark::Stamps(shape, places) if shape.stroke?.dash.is_some() => Some((&shape.path, places)),
        _ => None,
    });
    let stamps: Vec<_> = stamps.flat_map(|(path, places)| places.iter().map(move |at| (*at, path))).collect();
    assert_eq!(stamps.len(), map.hexes.len());
    for hex in map.hexes.iter().step_by(11) {
        let (at, path) = stamps.iter().find(|(at, _)| *at == sheet.centre(hex.cell)).unwrap();
        let (stamped, drawn) =
            ((*path).clone().placed(*at, 1.0).samples(), sheet.networks[1].course(&sheet, hex).samples());
        assert_eq!(stamped.len(), drawn.len());
        assert!(stamped.iter().zip(drawn).all(|(a, b)| (a.x - b.x).abs() + (a.y - b.y).abs() < 0.01), "{hex:?}");
    }
}

#[test]
fn the_key_lists_only_what_is_shown() {
    let scene = map(2, Stagger::EvenColumns).draw(520.0, 600.0);
    let has = |text: &str| scene.labels().any(|label| label.text == text);
    assert!(has("Forest") && has("Settlement") && !has("Border") && !has("Capital"));
}

#[test]
fn a_course_replaces_the_inferred_links() {
    // With even columns pushed down, all of these touch; left alone, (0, 0) is joined to both of the others.
    let course = Course { is_river: true, name: None, cells: vec![(0, 0), (1, 1), (0, 1), (0, 2)] };
    let map = Map { courses: vec![course], ..map(2, Stagger::EvenColumns) };
    let sheet = Sheet::new(&map, Layout::fit(&map, 520.0, 600.0));
    assert_eq!(sheet.networks[0].links_of((0, 1)).unwrap(), &[(1, 1), (0, 2)]);
}

#[test]
fn a_poster_shows_every_hex_at_a_legible_size() {
    // 20 columns of radius 26 are 793 pt, which takes two strides of 466; 20 rows are 930 pt, two of 591.
    let poster = map(20, Stagger::EvenColumns).poster();
    assert_eq!((poster.columns, poster.sheets.len()), (2, 4));
    let whole = |sheet: &Scene, text: &str| {
        let page = rect(0.0, 0.0, sheet.width, sheet.height);
        sheet
            .labels()
            .any(|it| it.text == text && it.size >= 7.0 && it.bounds().corners().iter().all(|at| page.holds(*at)))
    };
    assert!((0..400).all(|i| poster.sheets.iter().any(|sheet| whole(sheet, &format!("{i:04}")))));
}
