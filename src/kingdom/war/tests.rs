//! Every sample army of both sources, against its printed stat block.

use crate::campaign::Loaded;
use crate::kingdom::Army;
use crate::rules::war::{Overrides, Troops};

/// Name, CR, printed [hp, DV, OM, Consumption, XP], and the figures that follow no formula.
type Printed = (&'static str, &'static str, [i64; 5], &'static [&'static str]);

/// This source prints no XP; the figures are those of the same CR in Ultimate Campaign.
const CITIES_AND_KINGS: &[Printed] = &[
    ("Paltry Militia", "1", [5, 11, 1, 1, 400], &[]),
    ("Regular Militia", "5", [27, 15, 5, 2, 1600], &[]),
    ("Enormous Militia", "9", [49, 19, 9, 4, 6400], &[]),
    ("Regular Army", "7", [38, 17, 7, 3, 3200], &[]),
    ("Kobold Skirmishers", "4", [22, 14, 4, 2, 1200], &[]),
    ("Centaur Outriders", "7", [38, 17, 7, 5, 3200], &[]),
    ("Boggard Swarm", "8", [36, 18, 8, 14, 4800], &[]),
    // 200 fighters of CR 3 make CR 5, and the rest follows from the printed 6, apart from Consumption.
    ("Ghiz Mercenaries", "6", [33, 16, 7, 6, 2400], &["cr", "hp", "dv", "om", "consumption"]),
];
const ULTIMATE_CAMPAIGN: &[Printed] = &[
    ("Army (Colossal)", "9", [49, 19, 9, 4, 6400], &[]),
    ("Army (Gargantuan)", "7", [38, 17, 7, 3, 3200], &[]),
    ("Army (Huge)", "5", [27, 15, 5, 2, 1600], &[]),
    ("Army (Large)", "3", [16, 13, 3, 1, 800], &[]),
    ("Army (Medium)", "1", [5, 11, 1, 1, 400], &[]),
    ("Boggard Army", "2", [9, 12, 2, 1, 600], &[]),
    ("Centaur Army", "3", [16, 13, 3, 1, 800], &[]),
    ("Dwarven Defenders", "1", [5, 11, 1, 1, 400], &[]),
    ("Duergar Army", "1", [5, 11, 2, 1, 400], &["om"]),
    ("Drow Army", "1", [3, 11, 3, 1, 400], &["hp", "om"]),
    ("Elite Army Commandos", "3", [16, 13, 3, 1, 800], &["dv", "om", "consumption"]),
    ("Elite Mounted Knights", "2", [11, 15, 5, 4, 600], &[]),
    ("Elven Wardens", "1", [5, 11, 1, 1, 400], &[]),
    ("Ghoul Army", "1", [4, 11, 1, 1, 400], &["dv"]),
    ("Gnoll Army", "1", [4, 11, 1, 1, 400], &[]),
    ("Gnome Stalkers", "1", [5, 11, 2, 1, 400], &["om"]),
    ("Goblin Army", "1/2", [2, 10, 0, 1, 200], &[]),
    ("Goblin Horde", "3", [16, 13, 3, 1, 800], &[]),
    ("Half-Orc Berserkers", "1", [6, 11, 1, 1, 400], &[]),
    ("Halfling Scouts", "1", [4, 11, 1, 1, 400], &[]),
    ("Hobgoblin Army", "1", [5, 12, 2, 2, 400], &["consumption"]),
    ("Kobold Army", "2", [11, 12, 2, 1, 600], &[]),
    ("Lizardfolk Army", "1", [4, 11, 1, 1, 400], &[]),
    ("Militia (Colossal)", "7", [38, 17, 7, 3, 3200], &[]),
    ("Militia (Gargantuan)", "5", [27, 15, 5, 2, 1600], &[]),
    ("Militia (Huge)", "3", [16, 13, 3, 1, 800], &[]),
    ("Militia (Large)", "1", [5, 11, 1, 1, 400], &[]),
    ("Orc Army", "2", [11, 13, 2, 2, 600], &[]),
    ("Orc Horde", "1", [5, 11, 1, 1, 400], &[]),
    ("Skeleton Horde (Colossal)", "7", [31, 19, 7, 3, 3200], &[]),
    ("Skeleton Horde (Gargantuan)", "5", [22, 17, 5, 2, 1600], &[]),
    ("Skeleton Horde (Huge)", "3", [13, 15, 3, 1, 800], &[]),
    ("Skeleton Horde (Large)", "1", [4, 13, 1, 1, 400], &[]),
    ("Skeleton Horde (Medium)", "1/3", [1, 12, 0, 1, 135], &[]),
    ("Svirfneblin Army", "1", [5, 13, 2, 1, 400], &["dv"]),
    ("Tarrasque", "17", [93, 27, 21, 8, 102400], &["om"]),
    ("Tengu Army", "2", [9, 12, 2, 1, 600], &[]),
    ("Troglodyte Army", "1", [4, 11, 1, 1, 400], &[]),
    ("Worg Army", "2", [11, 12, 2, 1, 600], &[]),
    ("Yeti Pack", "4", [22, 14, 4, 2, 1200], &[]),
    ("Zombie Horde (Colossal)", "8", [36, 20, 8, 4, 4800], &[]),
    ("Zombie Horde (Gargantuan)", "6", [27, 18, 6, 3, 2400], &[]),
    ("Zombie Horde (Huge)", "4", [18, 16, 4, 2, 1200], &[]),
    ("Zombie Horde (Large)", "2", [9, 14, 2, 1, 600], &[]),
    ("Zombie Horde (Medium)", "1/2", [2, 12, 0, 1, 200], &[]),
];

fn recompute(set: &str, printed: &[Printed]) {
    let rules = Loaded::from_text(&format!("rules = '{set}'\n[kingdom]")).content.unwrap().rules;
    let war = &rules.war;
    assert_eq!(war.armies.len(), printed.len());
    for &(name, cr, figures, irregular) in printed {
        let sample = war.armies.find(name).unwrap();
        let by_name = Army::of(war, name.into(), Some(sample), &Troops::default()).unwrap().strength(war);
        let found = [by_name.hp, by_name.dv, by_name.om, by_name.consumption, war.xp_for(by_name.acr).unwrap()];
        assert_eq!((by_name.acr.to_string().as_str(), found), (cr, figures), "{name}");

        let plain = Troops { overrides: Overrides::default(), ..war.armies[sample].troops.clone() };
        let formula = Army::of(war, name.into(), None, &plain).unwrap().strength(war);
        let agreement = [
            ("cr", formula.acr == by_name.acr),
            ("hp", formula.hp == by_name.hp),
            ("dv", formula.dv == by_name.dv),
            ("om", formula.om == by_name.om),
            ("consumption", formula.consumption == by_name.consumption),
        ];
        let differing: Vec<&str> = agreement.iter().filter(|(_, agrees)| !agrees).map(|&(figure, _)| figure).collect();
        assert_eq!(differing, irregular, "{name}");
    }
}

#[test]
fn the_samples_of_cities_and_kings_are_as_printed() {
    recompute("cities-and-kings", CITIES_AND_KINGS);
}

#[test]
fn the_samples_of_ultimate_campaign_are_as_printed() {
    recompute("ultimate-campaign", ULTIMATE_CAMPAIGN);
}
