use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Instant;

use super::{CampaignPath, Outcome, build, console, diagnostics, diff};
use crate::host::{Home, Output, Watcher};
use crate::project::{BuildOptions, Error, Project, Subject};
use crate::source::{Code, Diagnostic};

/// Build, and build again whenever a file is saved
#[derive(clap::Args)]
#[group(id = "watch")]
pub(super) struct Args {
    #[command(flatten)]
    pub build: build::Args,
    /// Look for changes four times a second, for network drives and others that do not announce them
    #[arg(long)]
    poll: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let options = args.build.options();
    let (mut session, mut watcher) = Session::start(args, options)?;
    session.rebuild()?;
    console::print("Watching for changes. Press Ctrl+C to stop.")?;
    loop {
        watcher.wait(&session.inputs)?;
        session.rebuild()?;
    }
}

/// One campaign, built again and again.
pub(super) struct Session {
    campaign: CampaignPath,
    options: BuildOptions,
    pub output: Output,
    /// The files to watch.
    pub inputs: BTreeSet<PathBuf>,
    /// The campaign as it last was when all of it could be understood.
    previous: Option<Project>,
}

/// How one build went.
pub(super) struct Round {
    /// Whether the output now matches the campaign.
    pub current: bool,
    /// What was reported, as styled text; empty if all is well.
    pub complaints: String,
}

impl Session {
    /// Fails only for what no save can mend, such as a wrong path or an unsuitable output folder.
    pub fn start(args: Args, options: BuildOptions) -> Result<(Self, Watcher), Error> {
        let campaign = args.build.campaign;
        let home = Home::find(&campaign.path)?;
        let output = home.output(&options)?;
        let watcher = Watcher::new(&home, &output, args.poll)?;
        let inputs = home.file.canonicalize().into_iter().collect();
        Ok((Self { campaign, options, output, inputs, previous: None }, watcher))
    }

    /// Builds and reports. A failure leaves the last good output, and does not end the session.
    pub fn rebuild(&mut self) -> Result<Round, Error> {
        let start = Instant::now();
        let built = self.campaign.load().and_then(|project| {
            let build = project.make(Subject::Kingdom, &self.options);
            // A broken campaign may not name all its files, so none is forgotten.
            self.inputs.extend(project.inputs());
            Ok((project, build?))
        });
        match built {
            Ok((project, build)) => {
                build::report(
                    &project,
                    build::edition(&self.options),
                    &build,
                    &format!(" ({} ms)", start.elapsed().as_millis()),
                )?;
                let stuck = build.changes.iter().flat_map(|changes| &changes.stuck).map(console::describe_error);
                let found = (!build.diagnostics.is_empty())
                    .then(|| diagnostics::describe(&project.sources, &build.diagnostics));
                let complaints = found.into_iter().chain(stuck).collect::<Vec<_>>().join("\n");
                if is_understood(&build.diagnostics) {
                    self.tell_changes(project)?;
                }
                Ok(Round { current: build.changes.is_some(), complaints })
            }
            Err(error) => {
                console::report_error(&error);
                Ok(Round { current: false, complaints: console::describe_error(&error) })
            }
        }
    }

    /// Only on the terminal, since the figures' reasons name hidden things.
    fn tell_changes(&mut self, project: Project) -> Result<(), Error> {
        let summary = self.previous.as_ref().and_then(|previous| diff::summary(previous, &project));
        self.previous = Some(project);
        summary.map_or(Ok(()), console::print)
    }
}

/// A half-typed entry is left out, and the figures without it are nobody's.
fn is_understood(found: &[Diagnostic]) -> bool {
    use Code::{BadValue, Misplaced, Syntax, UnknownKey, UnknownName};
    !found.iter().any(|found| matches!(found.code, Syntax | UnknownKey | UnknownName | BadValue | Misplaced))
}
