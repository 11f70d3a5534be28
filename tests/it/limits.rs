//! Past a limit a campaign is refused by name, without a hang, a panic or a shortage of memory.

use crate::driver::Folder;

const START: &str = "rules = 'ultimate-campaign'\nkingdom = { alignment = 'N' }\n";
const QUIET: &str = "[[turn]]\nstability_roll = 'skip'\nconsumption = 'skip'\nincome_roll = 'skip'\n";

fn campaign(rest: &str) -> Folder {
    Folder::campaign(&format!("{START}{rest}"))
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[track_caller]
fn assert_refused(folder: &Folder, limit: &str) {
    folder.run_capped("check --json").exits(1).prints(limit);
}

#[test]
fn files_have_a_size() {
    let remark = |megabytes: usize| "#".repeat(megabytes << 20);
    campaign(&remark(5)).run_capped("check").exits(2).complains("limit of 5 MB for one file");
    assert_refused(campaign(&format!("include = 'a.toml'\n{}", remark(4))).write("a.toml", remark(4)), "limit of 8 MB");
}

#[test]
fn toml_has_a_depth_a_width_and_a_length_of_text() {
    for (rest, limit) in [
        (format!("a = {}", "[".repeat(100_000)), "32 lists and tables within one another"),
        (format!("{}{}", format!("{}a = {{", "a.".repeat(70)).repeat(70), "}".repeat(70)), "32 lists and tables"),
        ("[[chronicle]]\n".repeat(10_001), "10001 entries, and the limit is 10000"),
        (format!("[[turn]]\nbuild = [{}]", "'Inn',".repeat(1001)), "1001 entries, and the limit is 1000"),
        (format!("[[turn]]\ntitle = '{}'", "é".repeat(1001)), "limit of 1000 characters"),
        (format!("{} = 1", "a".repeat(1001)), "limit of 1000 characters"),
        (numbered(50_000, |n| format!("key{n} = 1\n")), "limit of 1000 problems"),
        ("[[modifier]]\neconomy = 10_000_001".into(), "10,000,000 either way"),
        ("[hexes]\nfar = { at = [1000, 0] }".into(), "-999 to 999"),
        ("[house.buildings.Inn]\nrolled_unrest = '101d6'".into(), "100 dice of 1000 sides"),
    ] {
        assert_refused(&campaign(&rest), limit);
    }
    campaign(&format!("{QUIET}title = '{}'\nStory = '{}'", "é".repeat(1000), "é".repeat(5000))).run("check").succeeds();
}

#[test]
fn a_kingdom_has_a_size() {
    let houses = "{ type = 'House', count = 500 },".repeat(1000);
    let adjustments = format!("{QUIET}adjust = [{}]\n", "{ economy = 1 },".repeat(1000));
    for (rest, limit) in [
        (QUIET.repeat(5001), "5000 turns"),
        ("[[turn]]\n".repeat(4000), "limit of 5000 problems"),
        (format!("[hexes]\n{}", numbered(5001, |n| format!("h{n} = 'hills'\n"))), "5000 recorded hexes"),
        (numbered(251, |n| format!("[[settlement]]\nname = 't{n}'\n")), "250 settlements"),
        (format!("settlement = {{ name = 't', districts = [{}] }}", "{},".repeat(51)), "50 districts"),
        (format!("settlement = {{ name = 't' }}\n{QUIET}build = [{houses}]"), "1000 buildings in one settlement"),
        (format!("{QUIET}events = [{}]", "'Feud',".repeat(301)), "300 events in one month"),
        (adjustments.repeat(6), "5000 modifiers"),
    ] {
        assert_refused(&campaign(&format!("land = {{ hexes = 1 }}\nallow = 'must-lose-hex'\n{rest}")), limit);
    }
}

#[test]
fn files_that_name_each_other_are_read_once() {
    let folder = Folder::campaign("rules = ['kingmaker', 'a.toml']\ninclude = 'b.toml'\nkingdom = { alignment = 'N' }");
    folder.write("a.toml", "extends = ['a.toml', './a.toml']");
    folder.write("b.toml", format!("include = ['campaign.toml', 'b*.toml']\n{QUIET}"));
    assert_eq!(folder.run_capped("show --json").succeeds().json()["turn"], 1);

    let chain = campaign("include = '0.toml'");
    (0..9).for_each(|n| _ = chain.write(&format!("{n}.toml"), format!("include = '{}.toml'", n + 1)));
    assert_refused(&chain, "8 includes within one another");
}

#[test]
fn rules_have_a_size() {
    let folder = Folder::campaign("rules = ['kingmaker', 'a.toml']\nkingdom = { alignment = 'N' }");
    folder.write("a.toml", numbered(9000, |n| format!("buildings.b{n}.cost = 1\n")));
    assert_refused(&folder, "1000 `buildings`");
}

#[test]
fn two_stars_mean_any_folder() {
    let folder = campaign("include = 'turns/**/*.toml'");
    folder.write("turns/1.toml", QUIET).write("turns/a/b/2.toml", QUIET).write("turns/.old/3.toml", QUIET);
    assert_eq!(folder.show()["turn"], 2);
}

#[cfg(unix)]
#[test]
fn a_folder_that_holds_itself_is_not_searched_for_ever() {
    let folder = campaign("include = '**/turn*.toml'");
    for name in ["a", "b", "c"] {
        std::os::unix::fs::symlink(".", folder.path(name)).unwrap();
    }
    assert_refused(&folder, "50000 files and folders");
}

#[cfg(unix)]
#[test]
fn the_schema_is_not_written_through_a_link_that_leads_out() {
    let folder = Folder::empty();
    folder.write("theirs/campaign.toml", START).write("private.txt", "mine");
    std::os::unix::fs::symlink(folder.path("private.txt"), folder.path("theirs/campaign.schema.json")).unwrap();
    folder.run("schema theirs --write").exits(2).complains("it is a link");
    assert_eq!(folder.read("private.txt"), "mine");
}

#[test]
fn a_story_has_a_size() {
    for (story, limit) in [
        ("word ".repeat(210_000), "at most 1 MB"),
        ("{{ kingdom.name }}".repeat(400), "lengthen a story by at most 4000"),
        (numbered(20_000, |n| format!("![]({n}.png)")), "at most 100 pictures"),
    ] {
        let folder = campaign(&format!("{QUIET}story = '{story}'"));
        assert_refused(
            folder.edit("campaign.toml", "{ align", &format!("{{ name = '{}', align", "a".repeat(999))),
            limit,
        );
    }
}

fn with_arms(prologue: &str, shapes: &str) -> Folder {
    let folder = campaign("");
    folder.edit("campaign.toml", "{ align", "{ arms = 'a.svg', align");
    folder
        .write("a.svg", format!("{prologue}<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>{shapes}</svg>"));
    folder
}

#[test]
fn an_svg_cannot_unfold_without_end() {
    let path = |marker: &str| format!("<path stroke='red' {marker} d='M0 0{}'/>", "L1 1 2 3".repeat(200));
    let groups = numbered(5, |n| format!("<g id='g{}'>{}</g>", n + 1, format!("<use href='#g{n}'/>").repeat(10)));
    assert_refused(&with_arms("", &format!("{}{groups}", path("id='g0'"))), "limit of 8 MB");
    assert_refused(&with_arms("", &format!("{}{}", "<g>".repeat(9000), "</g>".repeat(9000))), "limit of 64 shapes");

    let entity = |value: &str| format!("<!DOCTYPE svg [<!ENTITY a '{value}'>]>");
    assert_refused(&with_arms(&entity(&"x".repeat(900_000)), &"&a;".repeat(100_000)), "limit of 8 MB");
    assert_refused(&with_arms(&entity("&a;&a;"), "&a;"), "only plain text");
    with_arms(&entity("red"), "<rect id='r' width='9' height='9' fill='&a;'/><use href='#r'/>").run("check").succeeds();

    let marked = |n: usize| path(&format!("marker-mid='url(#m{n})'"));
    let markers = numbered(4, |n| format!("<marker id='m{n}'>{}</marker>", marked(n + 1)));
    let folder = with_arms("", &format!("{markers}{}", marked(0)));
    folder.run_capped("build --format md").succeeds().complains("markers and embedded pictures in an SVG are left out");
}

#[test]
fn a_template_that_loops_is_stopped() {
    let each = "{% for n in range(end=99999) %}";
    let folder = campaign("");
    folder.write("templates/kingdom.md", format!("{}{}", each.repeat(3), "{% endfor %}".repeat(3)));
    folder.run_capped("build --format md").exits(1).complains("limit of 32 million steps");
    folder.write("templates/kingdom.md", format!("{each}{}{{% endfor %}}", "word ".repeat(100)));
    folder.run_capped("build --format md").exits(1).complains("more than 16 MB");
}

#[test]
fn no_kind_of_template_can_take_all_the_memory() {
    let doubling = "{% set s = 'ab' %}{% for n in range(end=99) %}{% set_global s = s ~ s %}{% endfor %}";
    for (name, before) in [
        ("kingdom.md", "\n"),
        ("site/page.html", "{% block content %}{% endblock %}\n"),
        ("sentences.md", "## claimed\n- "),
    ] {
        let folder = campaign(&format!("hexes = {{ C5 = 'hills' }}\n{QUIET}claim = 'C5'"));
        folder.write(&format!("templates/{name}"), format!("{before}{doubling}"));
        folder.run_capped("check").exits(1).complains("limit of 32 million steps").complains(&format!("{name}:2"));
    }
}

#[test]
fn a_short_template_cannot_make_an_endless_page() {
    let table = format!("{0}\n{0}\n{1}\n", "|-".repeat(500), "a\n".repeat(500));
    for (times, body) in [(99_999, ":: story id={{ told.story }}\n"), (9999, "<boxes count=500>"), (99, &table)] {
        let folder = campaign("");
        folder.edit("campaign.toml", "{ align", &format!("{{ story = '{}', align", "word ".repeat(9999)));
        folder.write("templates/index.md", format!("{{% for n in range(end={times}) %}}{body}{{% endfor %}}"));
        assert_refused(&folder, "the page is over the limit of 64 MB");
    }
}

#[test]
fn the_built_in_templates_give_the_same_files_as_a_campaigns_own() {
    for example in crate::driver::examples() {
        let folder = Folder::copy_of(&format!("campaigns/{example}"));
        folder.run("build --gm --format md,html --out before").succeeds();
        folder.run("templates").succeeds();
        folder.run("build --gm --format md,html --out after").succeeds();
        assert!(folder.files("before") == folder.files("after"), "{example}");
    }
}
