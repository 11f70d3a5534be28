//! Agreements with other realms, vassals, independence and union.

use super::{case, outcome};
use crate::document::signed;
use crate::report::reference::Article;
use crate::report::reference::words::{capital, count, dice, figures, given, joined, when};
use crate::rules::abroad::{Diplomacy, Talks, Vassalage};
use crate::rules::{Rules, Stat};
use crate::source::list;

fn talks(rules: &Rules, talks: &Talks) -> [Option<String>; 5] {
    [
        case(rules, "first", &talks.opening),
        Some(format!("{} of {} checks must pass", talks.passes, talks.checks)),
        case(rules, "if not", &talks.fail),
        when(talks.contests > 0, format!("{} opposed checks decide who has the advantage", talks.contests)),
        talks.raises.map(|stat| format!("it raises {}", stat.title())),
    ]
}

pub(super) fn diplomacy(rules: &Rules, it: &Diplomacy, entry: Article) -> Article {
    let (third, shares, embassy, threat) = (&it.third_parties, &it.shares, &it.embassy, &it.threat);
    let numbers = |numbers: &[i64]| list(numbers.iter().map(|&number| signed(number)), "or");
    let dc = joined([
        Some(format!("{}, +1 for every {} hexes of each realm", it.dc, it.size_per)),
        Some(format!("{} for each axis of alignment 0, 1 or 2 steps apart", numbers(&it.alignment))),
        Some(format!("{} for each step of attitude below helpful", signed(it.attitude_step))),
        when(rules.fame.is_some(), "plus Infamy, less Fame"),
        when(true, "less 1 for each BP of gifts"),
    ]);
    let third = [
        format!("an ally of both {}", signed(third.both_allied)),
        format!("a treaty with its ally {}", signed(third.treaty_with_ally)),
        format!("a treaty partner of both {}", signed(third.both_treaties)),
        format!("an embassy, treaty or alliance with its enemy {}", numbers(&third.with_enemy)),
    ];
    let housed = format!(
        "a {} there also gives {}",
        rules.buildings.either(&embassy.buildings),
        figures(rules, &embassy.housed)
    );
    let share = format!(
        "{}% of the other realm’s figure if balanced, {}% if favorable, {}% if not",
        shares.balanced, shares.favorable, shares.unfavorable
    );
    let infamy = if rules.fame.is_some() { "Infamy and " } else { "" };
    entry
        .fact("Cost", format!("{} BP", dice(it.cost)))
        .sentences("DC", [Some(dc)])
        .sentences("Third realms", [Some(third.join("; "))])
        .sentences(
            "Embassy",
            [
                when(true, "one Diplomacy check"),
                case(rules, &format!("passed by {}", it.triumph_by), &embassy.triumph),
                case(rules, "failed by 5", &embassy.blunder),
                Some(housed),
            ],
        )
        .sentences(
            "Threat",
            [
                Some(format!("Intimidate, with {infamy}{} for each active army", signed(threat.per_army))),
                case(rules, "passed", &threat.pass),
                case(rules, "failed", &threat.fail),
                case(rules, "failed by 5", &threat.fail_badly),
            ],
        )
        .sentences("Treaty", talks(rules, &it.treaty))
        .sentences("Alliance", talks(rules, &it.alliance))
        .sentences(
            "Terms",
            [
                Some(share),
                when(shares.further != 0, format!("each agreement after the first gives {} less", shares.further)),
                case(rules, "granting balanced terms", &it.generous),
                case(rules, "taking the advantage", &it.grasping),
                case(rules, "reopening a treaty takes a Loyalty check. Failed", &it.reopening_refused),
            ],
        )
        .sentences("A refusal", [Some(format!("holds for {}", count(it.wait_months, "month")))])
}

pub(super) fn dealings(rules: &Rules) -> Article {
    let dealings = rules.special_edicts.diplomacy.iter().map(|diplomacy| &diplomacy.dealings);
    let rows = dealings.flat_map(|all| {
        all.iter().flat_map(move |(id, dealing)| dealing.cases.iter().map(move |case| (all.name(id), case)))
    });
    let rows = rows.map(|(name, case)| {
        let [pass, fail] = [&case.pass, &case.fail].map(|what| capital(&outcome(rules, what).unwrap_or_default()));
        vec![format!("{} ({})", capital(name), case.with), case.check.map(Stat::title).unwrap_or_default(), pass, fail]
    });
    Article::topic("Dealings without an edict").table(&["Act", "Check", "Passed", "Failed"], rows)
}

pub(super) fn vassalage(rules: &Rules, it: &Vassalage, entry: Article) -> Article {
    entry
        .fact("Cost", format!("{} BP, and a grant of up to {}% of the Treasury", dice(it.cost), it.grant))
        .sentences("A colony", [when(true, "agrees at once to any embassy, treaty or alliance")])
        .sentences(
            "A conquest",
            [
                Some(format!("a Loyalty check each month, at +1 to the DC for every {} of its hexes", it.size_per)),
                case(rules, "failed", &it.friction),
                Some(format!("{} passes in a row end the checks", it.calm_after)),
            ],
        )
}

pub(super) fn independence(rules: &Rules) -> Article {
    let entry =
        Article { aliases: vec!["independence".into(), "union".into()], ..Article::topic("Independence and union") };
    let Some(it) = &rules.independence else { return entry };
    let fresh =
        given(figures(rules, &it.fresh_start), |gift| format!("{gift} for the next {}", count(it.months, "month")));
    entry
        .sentences(
            "A division",
            [Some(format!("the Treasury and Unrest are shared, leaving Unrest {} or more", it.least_unrest)), fresh],
        )
        .sentences(
            "A union",
            [Some(format!("the Treasuries are added and Unrest is averaged, to {} or more", it.least_unrest))],
        )
        .sentences(
            "From a sponsor",
            talks(rules, &it.talks).map(|said| said.filter(|_| rules.special_edicts.diplomacy.is_some())),
        )
}
