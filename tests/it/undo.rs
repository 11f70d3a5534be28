use crate::driver::{Folder, is_wine, small_campaign};

const FILE: &str = "campaign.toml";
const OPENING: &str = "\u{feff}rules = 'cities-and-kings'\r\ninclude = 'turns/**/*.toml'\r
kingdom = { alignment = 'LG', start = 'Pharast 4711', treasury = 50 }\r\nland = { hexes = 1 }\r\n";
const ROLL: &str = "roll --next --auto --seed 1";

fn campaign() -> Folder {
    Folder::campaign(&OPENING.replace("include", "# include"))
}

#[test]
fn commands_are_taken_back_one_by_one_to_the_byte() {
    let folder = campaign();
    let mut texts = Vec::new();
    for command in ["snapshot", ROLL, "roll --next --through upkeep --auto"] {
        texts.push((command, folder.read(FILE)));
        folder.run(command).succeeds();
    }
    // One that writes nothing is no step.
    folder.run("roll --through upkeep").prints("Nothing was rolled");
    for (command, text) in texts.into_iter().rev() {
        folder.run("undo").succeeds().prints(&format!("Took back `domesday {command}`: campaign.toml is as it was"));
        assert_eq!(folder.read(FILE), text);
    }
    folder.run("undo").exits(2).complains("nothing to undo");
}

#[test]
fn a_later_edit_is_never_lost() {
    let folder = campaign();
    folder.run(ROLL).succeeds();
    folder.edit(FILE, "hexes = 1", "hexes = = 2");
    let edited = folder.read(FILE);
    folder.run("undo").exits(2).complains("your later edit, which begins at line 4");
    assert_eq!(folder.read(FILE), edited);
    folder.edit(FILE, "hexes = = 2", "hexes = 1").run("undo").succeeds();
    assert!(!folder.read(FILE).contains("[[turn]]"));
}

#[test]
fn a_file_that_a_command_made_is_removed() {
    let folder = Folder::campaign(OPENING);
    folder.write("turns/1.toml", "[[turn]]\nstability_roll = 20\nincome_roll = 20\n").run(ROLL).succeeds();
    folder.edit(FILE, "treasury = 50", "treasury = 60").run("undo").succeeds().prints("turns/2.toml is removed");
    assert!(!folder.has("turns/2.toml") && folder.read(FILE).contains("treasury = 60"));
}

#[test]
fn two_campaigns_in_a_folder_keep_apart_and_each_keeps_twenty_steps() {
    let folder = campaign();
    folder.write("other.toml", folder.read(FILE)).run("snapshot other.toml").succeeds();
    folder.run("undo").exits(2).complains("nothing to undo");
    (0..22).for_each(|_| _ = folder.run("snapshot").succeeds());
    assert_eq!((0..22).filter(|_| folder.run("undo").status == Some(0)).count(), 20);
    folder.run("undo other.toml").succeeds();
}

#[test]
fn the_copies_stay_out_of_git_and_of_every_output_folder() {
    let folder = campaign();
    folder.write(FILE, folder.read(FILE) + "# The duke is a lich.\n").run(ROLL).succeeds();
    assert_eq!(folder.read(".domesday-undo/.gitignore"), "*\n");
    folder.run("build --format md").succeeds();
    assert!(folder.files("out").values().all(|file| !String::from_utf8_lossy(file).contains("is a lich")));
    folder.run("build --out .domesday-undo").exits(2).complains("kept for `undo`");
}

#[test]
fn a_damaged_copy_changes_nothing() {
    let (folder, step) = (campaign(), ".domesday-undo/campaign.toml.1.json");
    folder.run("snapshot").succeeds();
    let written = folder.read(FILE);
    folder.edit(step, "\"campaign.toml\"", "\"../campaign.toml\"").run("undo").exits(2).complains("is damaged");
    folder.write(step, "{").run("undo").exits(2).complains("is damaged");
    assert_eq!(folder.read(FILE), written);
}

#[test]
fn a_file_is_changed_and_put_back_while_another_program_reads_it() {
    // Wine 8 cannot rename over an open file, as Windows 10 can.
    if is_wine() {
        return;
    }
    let folder = small_campaign();
    let before = folder.read("campaign.toml");
    for (command, is_as_before) in [("snapshot", false), ("undo", true)] {
        let _open = std::fs::File::open(folder.path("campaign.toml")).unwrap();
        folder.run(command).succeeds();
        assert_eq!(folder.read("campaign.toml") == before, is_as_before);
    }
}
