//! The kit from which a building's picture is composed, and how a part is written: "house -8,12 26x14x13 timber".

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::LazyLock;

use crate::source::{Node, Read, Reader, Shape, nearest, words};

/// No length or distance of a part is greater. A lot is 61 across.
const LONGEST: f32 = 200.0;

words! {
    /// A part with four walls.
    pub enum Solid: "part" {
        House = "house", Gable = "gable", Hall = "hall", Block = "block", Keep = "keep", Wall = "wall",
        Steeple = "steeple", Portico = "portico", Shed = "shed", Stall = "stall",
    }

    pub enum Round: "part" {
        Tower = "tower", Turret = "turret", Dome = "dome", Ring = "ring", Tent = "tent",
    }

    /// A part that lies on the ground.
    pub enum Patch: "part" {
        Lawn = "lawn", Paving = "paving", Pool = "pool", Field = "field", Jetty = "jetty", Fence = "fence",
    }

    /// A part that is always drawn alike.
    pub enum Prop: "part" {
        Tree = "tree", Pine = "pine", Cypress = "cypress", Bush = "bush", Snag = "snag", Mushroom = "mushroom",
        Stalagmite = "stalagmite", Kelp = "kelp", Coral = "coral", Fish = "fish", Rocks = "rocks", Stones = "stones",
        Cave = "cave", Heap = "heap", Rubble = "rubble", Ruin = "ruin", Barrels = "barrels", Cask = "cask",
        Crates = "crates", Sacks = "sacks", Logs = "logs", Bricks = "bricks", Hay = "hay", Cart = "cart",
        Well = "well", Fountain = "fountain", Statue = "statue", Obelisk = "obelisk", Pillar = "pillar",
        Graves = "graves", Smoke = "smoke", Fire = "fire", Anvil = "anvil", Cauldron = "cauldron", Kiln = "kiln",
        Stack = "stack", Vat = "vat", Hides = "hides", Washing = "washing", Target = "target", Spears = "spears",
        Gallows = "gallows", Table = "table", Lamp = "lamp", Flag = "flag", Bunting = "bunting", Star = "star",
        Beacon = "beacon", Telescope = "telescope", Sails = "sails", Wheel = "wheel", Crane = "crane", Boat = "boat",
        Ship = "ship", Bridge = "bridge", Horse = "horse", Cow = "cow", Sheep = "sheep", Elephant = "elephant",
        Birds = "birds", People = "people",
    }

    /// Those up to `Pink` are for walls, and the rest for roofs.
    pub enum Paint: "paint" {
        Plaster = "plaster", Timber = "timber", Stone = "stone", Brick = "brick", Planks = "planks",
        Marble = "marble", Pink = "pink", Tile = "tile", Slate = "slate", Thatch = "thatch", Shingle = "shingle",
        Copper = "copper", Gold = "gold", Violet = "violet", Red = "red", Dark = "dark", Leaf = "leaf",
        Water = "water",
    }

    pub enum Trim: "trim" {
        Chimney = "chimney", Flag = "flag", Awning = "awning", Gate = "gate", Arched = "arched", Arcade = "arcade",
        Barred = "barred", Blind = "blind", Clock = "clock", Rose = "rose",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Solid(Solid),
    Round(Round),
    Patch(Patch),
    Prop(Prop),
    /// A board with the building's icon.
    Sign,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub form: Form,
    /// From the middle of the site's front edge to the part's foot: right, back and up.
    pub at: Option<[f32; 3]>,
    /// Width, depth and height.
    pub size: [f32; 3],
    pub scale: f32,
    pub walls: Option<Paint>,
    pub roof: Option<Paint>,
    pub trims: Vec<Trim>,
}

impl Form {
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        (Solid::ALL.iter().map(|&it| (it.word(), Self::Solid(it))))
            .chain(Round::ALL.iter().map(|&it| (it.word(), Self::Round(it))))
            .chain(Patch::ALL.iter().map(|&it| (it.word(), Self::Patch(it))))
            .chain(Prop::ALL.iter().map(|&it| (it.word(), Self::Prop(it))))
            .chain([("sign", Self::Sign)])
    }

    fn usual_size(self) -> [f32; 3] {
        match self {
            Self::Solid(Solid::House | Solid::Block) => [26.0, 14.0, 14.0],
            Self::Solid(Solid::Gable) => [18.0, 16.0, 16.0],
            Self::Solid(Solid::Hall) => [34.0, 15.0, 17.0],
            Self::Solid(Solid::Keep) => [20.0, 14.0, 24.0],
            Self::Solid(Solid::Wall) => [30.0, 3.0, 10.0],
            Self::Solid(Solid::Steeple) => [11.0, 10.0, 24.0],
            Self::Solid(Solid::Portico) => [22.0, 10.0, 15.0],
            Self::Solid(Solid::Shed) => [22.0, 12.0, 9.0],
            Self::Solid(Solid::Stall) => [17.0, 8.0, 8.0],
            Self::Round(Round::Tower | Round::Turret) => [13.0, 13.0, 24.0],
            Self::Round(Round::Dome) => [24.0, 24.0, 14.0],
            Self::Round(Round::Ring) => [44.0, 44.0, 14.0],
            Self::Round(Round::Tent) => [20.0, 20.0, 7.0],
            Self::Patch(Patch::Jetty) => [11.0, 20.0, 0.0],
            Self::Patch(_) => [50.0, 16.0, 0.0],
            Self::Prop(_) | Self::Sign => [0.0; 3],
        }
    }
}

impl Part {
    pub fn new(form: Form) -> Self {
        Self { form, at: None, size: form.usual_size(), scale: 1.0, walls: None, roof: None, trims: Vec::new() }
    }

    pub fn has(&self, trim: Trim) -> bool {
        self.trims.contains(&trim)
    }

    fn add(&mut self, word: &str) -> Result<(), Fault> {
        if let Some(&paint) = Paint::ALL.iter().find(|paint| paint.word() == word) {
            *(if paint <= Paint::Pink && self.walls.is_none() { &mut self.walls } else { &mut self.roof }) =
                Some(paint);
        } else if let Some(&trim) = Trim::ALL.iter().find(|trim| trim.word() == word) {
            self.trims.push(trim);
        } else if word.starts_with(char::is_alphabetic) {
            let known = Paint::ALL.iter().map(|paint| paint.word()).chain(Trim::ALL.iter().map(|trim| trim.word()));
            return Err(unknown("paint or trim", word, known));
        } else {
            self.measure(word).ok_or_else(|| Fault {
                message: format!("\"{word}\" is not a place, a size or a scale"),
                hint: format!(
                    "write them like -8,12 and 26x14x13 and 80%, with no space inside and none over {LONGEST}"
                ),
            })?;
        }
        Ok(())
    }

    fn measure(&mut self, word: &str) -> Option<()> {
        let number = |text: &str, least: f32| text.parse().ok().filter(|number| (least..=LONGEST).contains(number));
        let three = |between: &[char], least: f32, third: f32| match word
            .split(between)
            .map(|text| number(text, least))
            .collect::<Option<Vec<f32>>>()?[..]
        {
            [a, b] => Some([a, b, third]),
            [a, b, c] => Some([a, b, c]),
            _ => None,
        };
        match word.strip_suffix('%') {
            Some(percent) => self.scale = number(percent, 1.0)? / 100.0,
            None if word.contains(',') => self.at = Some(three(&[','], -LONGEST, 0.0)?),
            None => self.size = three(&['x', '×'], 1.0, self.size[2])?,
        }
        Some(())
    }
}

#[derive(Debug)]
pub struct Fault {
    message: String,
    hint: String,
}

fn unknown(noun: &str, word: &str, known: impl Iterator<Item = &'static str>) -> Fault {
    let known: Vec<&str> = known.collect();
    let hint = match nearest(word, known.iter().copied()) {
        Some(near) => format!("did you mean {near}?"),
        None => format!("choose from {}", known.join(", ")),
    };
    Fault { message: format!("there is no {noun} called \"{word}\""), hint }
}

impl FromStr for Part {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let text = text.to_lowercase();
        let mut words = text.split_whitespace();
        let first = words.next().unwrap_or_default();
        let form = Form::all().find(|(name, _)| *name == first);
        let (_, form) = form.ok_or_else(|| unknown("part", first, Form::all().map(|(name, _)| name)))?;
        let mut part = Self::new(form);
        words.try_for_each(|word| part.add(word))?;
        Ok(part)
    }
}

impl Read for Part {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = node.as_name().or_else(|| reader.expected(node, "text", "\"tower stone slate\""))?;
        text.parse().map_or_else(|Fault { message, hint }| reader.bad(node.span, message, hint), Some)
    }

    fn shape() -> Shape {
        Shape::Text
    }
}

/// The built-in ways to draw the thing with this icon; none if there is no such thing.
pub fn drawings(icon: &str) -> &'static [Vec<Part>] {
    static ALL: LazyLock<BTreeMap<String, Vec<Vec<Part>>>> = LazyLock::new(|| {
        let file: BTreeMap<String, Vec<String>> =
            toml::from_str(include_str!("drawings.toml")).expect("the drawings are compiled in");
        let mut all = BTreeMap::<_, Vec<_>>::new();
        for (name, parts) in file {
            let parts = parts.iter().map(|part| part.parse().expect("the drawings use only the kit")).collect();
            let icon = name.trim_end_matches(char::is_numeric).trim_end_matches('-');
            all.entry(icon.to_owned()).or_default().push(parts);
        }
        all
    });
    ALL.get(icon).map_or(&[], Vec::as_slice)
}
