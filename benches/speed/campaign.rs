//! A legal campaign of any length. Each month has a story, and while the realm grows a hex, a road, a farm and two
//! buildings.

use std::fmt::Write;

const MAP_WIDTH: usize = 24;
const MONTHS_TO_A_CITY: usize = 16;
const ROLES: [&str; 11] = [
    "ruler",
    "councilor",
    "general",
    "grand_diplomat",
    "high_priest",
    "magister",
    "marshal",
    "royal_assassin",
    "spymaster",
    "treasurer",
    "warden",
];
/// Each fills one lot, and may stand anywhere once the settlement has a House.
const BUILDINGS: [&str; 8] = ["House", "Smith", "Shrine", "Library", "Park", "Monument", "Tavern", "Barracks"];
const WORDS: &str = "the council met at the ford and argued over tolls while riders brought word of wolves in winter \
    grain filled new barns masons raised walls against an old rumour of iron salt wool came down river to market";

/// The same text each time: 240 words in four paragraphs.
pub fn story(month: usize) -> String {
    let words: Vec<&str> = WORDS.split(' ').collect();
    let mut state = month as u32;
    let mut word = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        words[(state >> 16) as usize % words.len()]
    };
    let mut sentence = || format!("Then {}.", [(); 11].map(|()| word()).join(" "));
    [(); 4].map(|()| [(); 5].map(|()| sentence()).join(" ")).join("\n\n")
}

/// Row by row, so that each hex touches an earlier one.
fn hex(number: usize) -> String {
    format!("{}{}", char::from(b'A' + (number % MAP_WIDTH) as u8), number / MAP_WIDTH + 1)
}

/// What a realm has at the opening, and how long it is played.
#[derive(Clone, Copy)]
pub struct Size {
    pub hexes: usize,
    /// Each has 32 buildings. There is also an empty capital.
    pub cities: usize,
    pub months: usize,
    /// The realm grows for so many of the months.
    pub growing: usize,
}

impl Size {
    /// Two rows of hexes that grow for all of the months.
    pub fn grown_for(months: usize) -> Self {
        Self { hexes: 2 * MAP_WIDTH, cities: 0, months, growing: months }
    }
}

pub fn campaign(Size { hexes: opening, cities, months, growing }: Size) -> Result<String, std::fmt::Error> {
    let mut text = format!(
        "rules = 'cities-and-kings'\n[kingdom]\nname = 'Longmarch'\nalignment = 'NG'\nstart = 'Pharast 4711'\n\
         treasury = {}\n[map]\nstagger = 'even-columns'\n[leaders]\n",
        100 + opening / 50 * 100,
    );
    for (number, role) in ROLES.iter().enumerate() {
        writeln!(text, "{role} = {{ name = 'Leader {number}', bonus = 3 }}")?;
    }
    // Two rows of wilderness stay beyond the realm.
    text += "[hexes]\n";
    for number in 0..opening + growing + 2 * MAP_WIDTH {
        let (terrain, has) = (["grassland", "hills"][number / 3 % 2], if number % 7 == 0 { "'river'" } else { "" });
        writeln!(text, "{} = {{ terrain = '{terrain}', has = [{has}], claimed = {} }}", hex(number), number < opening)?;
    }
    text += "[[settlement]]\nname = 'City 0'\nhex = 'A1'\n";
    for city in 1..=cities {
        let buildings: Vec<_> = (0..2 * MONTHS_TO_A_CITY).map(|lot| format!("{{ {} }}", building(lot))).collect();
        let (hex, buildings) = (hex(city * (opening - 1) / cities), buildings.join(", "));
        writeln!(text, "[[settlement]]\nname = 'Old Town {city}'\nhex = '{hex}'\nbuildings = [{buildings}]")?;
    }
    for month in 0..months {
        writeln!(text, "[[turn]]\ntitle = 'Tidings {month}'\nstory = '''\n{}\n'''", story(month))?;
        writeln!(
            text,
            "stability_roll = 'pass'\nincome_roll = {{ bp = {} }}",
            80 + opening / 50 * 50 + 2 * cities + month % 9
        )?;
        if month < growing {
            grow(&mut text, month, &hex(opening + month))?;
        }
    }
    Ok(text)
}

fn grow(text: &mut String, month: usize, hex: &str) -> std::fmt::Result {
    let (city, age) = (month / MONTHS_TO_A_CITY, month % MONTHS_TO_A_CITY);
    writeln!(text, "claim = '{hex}'")?;
    // The next city's site is ordered early enough to be cleared in time.
    if age == MONTHS_TO_A_CITY - 4 {
        writeln!(text, "settle = {{ name = 'City {}', hex = '{hex}' }}", city + 1)?;
    } else {
        writeln!(text, "improve = [{{ type = 'road', hex = '{hex}' }}, {{ type = 'farm', hex = '{hex}' }}]")?;
    }
    let build = [2 * age, 2 * age + 1].map(|lot| format!("{{ in = 'City {city}', {} }}", building(lot)));
    writeln!(text, "build = [{}]", build.join(", "))
}

fn building(lot: usize) -> String {
    let (kind, column, row) = (BUILDINGS[lot % BUILDINGS.len()], char::from(b'A' + (lot % 6) as u8), lot / 6 + 1);
    format!("type = '{kind}', at = '{column}{row}'")
}
