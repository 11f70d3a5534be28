use super::*;

struct Campaign {
    _home: tempfile::TempDir,
    root: PathBuf,
}

impl Campaign {
    fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let root = home.path().canonicalize().unwrap().join("campaign");
        fs::create_dir(&root).unwrap();
        Self { _home: home, root }
    }

    fn put(&self, name: &str, text: &str) {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn text(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.root.join(name)).ok()
    }

    fn build(&self, out: &str, gm: bool, files: &[(&str, &str)]) -> Result<Changes, Error> {
        let files: Files = files.iter().map(|(name, text)| (name.to_string(), text.as_bytes().into())).collect();
        let trees = files.keys().map(|name| (Tree::of(name).unwrap(), Default::default())).collect();
        let sources = BTreeSet::from([self.root.join("turns/1.toml")]);
        Output::new(&self.root.join(out), gm, &self.root)?.write(&files, &trees, &sources)
    }

    fn refusal(&self, out: &str, gm: bool) -> String {
        self.build(out, gm, &[("md/a.md", "new")]).unwrap_err().to_string()
    }
}

#[test]
fn only_changed_files_are_written_and_only_our_stale_ones_removed() {
    let campaign = Campaign::new();
    let first = [("md/a.md", "a"), ("md/b.md", "b"), ("md/old/c.md", "c"), ("pdf/a.pdf", "a")];
    assert_eq!(campaign.build("out", false, &first).unwrap().written, 4);
    campaign.put("out/md/notes.md", "the GM's");

    let changes = campaign.build("out", false, &[("md/a.md", "a"), ("md/b.md", "B")]).unwrap();
    assert_eq!((changes.written, changes.unchanged, changes.removed), (1, 1, 1));
    assert_eq!(campaign.text("out/md/b.md").unwrap(), "B");
    assert_eq!(campaign.text("out/md/notes.md").unwrap(), "the GM's");
    assert_eq!(campaign.text("out/pdf/a.pdf").unwrap(), "a", "another format is not stale");
    assert!(!campaign.root.join("out/md/old").exists());
}

#[test]
fn a_file_that_is_not_ours_is_never_overwritten() {
    let campaign = Campaign::new();
    campaign.put("site/md/a.md", "the GM's");
    assert!(campaign.refusal("site", false).contains("would overwrite md/a.md"));
    assert_eq!(campaign.text("site/md/a.md").unwrap(), "the GM's");
}

#[test]
fn folders_of_sources_are_refused() {
    let campaign = Campaign::new();
    campaign.put("turns/1.toml", "");
    assert!(campaign.refusal(".", false).contains("the campaign itself is in it"));
    assert!(campaign.refusal("new/../..", false).contains("the campaign itself is in it"));
    assert!(campaign.refusal("templates/site", false).contains("templates"));
    assert!(campaign.refusal("turns", false).contains("the campaign reads"));
    assert!(campaign.refusal("turns/1.toml", false).contains("it is a file"));
}

#[test]
fn the_editions_never_meet() {
    let campaign = Campaign::new();
    assert!(campaign.refusal("out", true).contains("kept for the players' edition"));
    assert!(campaign.refusal("out-gm/public", false).contains("kept for the GM's edition"));

    campaign.build("site", false, &[("md/a.md", "public")]).unwrap();
    assert!(campaign.refusal("site", true).contains("holds the players' edition"));
    assert!(campaign.refusal("site/html/gm", true).contains("holds the players' edition"));
    campaign.build("shared/gm", true, &[("md/a.md", "secret")]).unwrap();
    assert!(campaign.refusal("shared", false).contains("holds the GM's edition"));
}

#[test]
fn a_file_that_cannot_be_replaced_is_named_and_the_rest_is_written() {
    let campaign = Campaign::new();
    campaign.build("out", false, &[("pdf/a.pdf", "1"), ("pdf/b.pdf", "1")]).unwrap();
    // No system renames a file over a folder, which stands in for a viewer's lock.
    fs::remove_file(campaign.root.join("out/pdf/a.pdf")).unwrap();
    campaign.put("out/pdf/a.pdf/held", "");

    let changes = campaign.build("out", false, &[("pdf/a.pdf", "2"), ("pdf/b.pdf", "2")]).unwrap();
    assert!(matches!(&changes.stuck[..], [error] if error.to_string().contains("a.pdf")));
    assert_eq!(campaign.text("out/pdf/b.pdf").unwrap(), "2");
}

#[test]
fn a_manifest_cannot_name_files_outside_its_folder() {
    let campaign = Campaign::new();
    campaign.put("notes.md", "precious");
    campaign.put("out/.domesday/manifest.json", r#"{ "gm": false, "files": ["md/../../notes.md"] }"#);
    campaign.build("out", false, &[("md/a.md", "new")]).unwrap();
    assert_eq!(campaign.text("notes.md").unwrap(), "precious");
}

#[cfg(unix)]
#[test]
fn a_link_in_the_folder_is_not_followed() {
    let campaign = Campaign::new();
    campaign.put("notes/old.md", "precious");
    campaign.put("out/.domesday/manifest.json", r#"{ "gm": false, "files": ["md/old.md"] }"#);
    std::os::unix::fs::symlink("../notes", campaign.root.join("out/md")).unwrap();
    assert!(campaign.refusal("out", false).contains("is a link"));
    assert_eq!(campaign.text("notes/old.md").unwrap(), "precious");
}
