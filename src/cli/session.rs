//! What every command does before and after its own work.

use std::path::Path;
use std::sync::OnceLock;

use anstyle::AnsiColor;

use super::host::Host;
use super::options::{Format, MachineFlags, OutputFlags};
use super::progress::{Bar, say};
use super::simulate::{EachGame, play_to_file};
use crate::analysis::answer::{Answer, answer};
use crate::analysis::experiment::Experiment;
use crate::analysis::job::{Job, Progress, no_threads, playing_threads};
use crate::analysis::request::Request;
use crate::analysis::results::Run;
use crate::analysis::runner::Runner;
use crate::error::{Problem, Result};
use crate::output::folder::{self, Folder, Written};
use crate::output::{data, markdown, terminal};
use crate::report::answer::{Data, Shown, show};
use crate::report::command_line::typed_line;
use crate::report::document::Document;
use crate::words::counted;

/// Flags that change no result, and so are left out of the command that a report shows.
const INCIDENTAL: [&str; 5] = ["--out", "--threads", "--format", "--save", "--each-game"];
const INCIDENTAL_SWITCHES: [&str; 3] = ["--open", "--force", "--nearest"];

/// The command line's job.
pub(super) struct Session<'a> {
    host: &'a Host,
    bar: Bar,
    output: OutputFlags,
    folder: OnceLock<Folder>,
    pub(super) each_game: Option<EachGame>,
}

impl<'a> Session<'a> {
    pub(super) fn new(host: &'a Host, machine: MachineFlags, output: OutputFlags) -> Result<Self> {
        if output.open && output.out.is_none() {
            let problem = Problem::new("there is no page to open").at("--open");
            return Err(problem.fix("Add --out DIR to write one.").into());
        }
        start_threads(machine.threads)?;
        Ok(Self { host, bar: Bar::new(), output, folder: OnceLock::new(), each_game: None })
    }

    pub(super) fn ask(&self, request: &Request) -> Result<()> {
        self.show(request, self.answer(request)?)
    }

    pub(super) fn answer(&self, request: &Request) -> Result<Answer> {
        answer(self.host.catalog, request, self)
    }

    /// The command as it was typed, less the flags that change no result.
    fn command(&self) -> String {
        let mut words = self.host.arguments.iter().map(|word| word.to_string_lossy().into_owned());
        let mut kept = Vec::new();
        while let Some(word) = words.next() {
            let flag = word.split('=').next().unwrap_or_default();
            if word == "--" {
                // No flag follows this.
                kept.push(word);
                kept.extend(words.by_ref());
            } else if INCIDENTAL.contains(&word.as_str()) {
                words.next();
            } else if !INCIDENTAL.contains(&flag) && !INCIDENTAL_SWITCHES.contains(&flag) {
                kept.push(word);
            }
        }
        typed_line(&kept)
    }

    /// Writes the folder, then prints. Each is tried even if the other fails, so that the work is not lost.
    pub(super) fn show(&self, request: &Request, answer: Answer) -> Result<()> {
        self.bar.clear();
        let Shown { document, data, notes } = &show(request, answer, self.command());
        notes.iter().for_each(|note| self.note(note));
        let page = match (self.folder.get(), data) {
            (Some(folder), Data::Results(results)) => folder.write(results, document).map(Some),
            _ => Ok(None),
        };
        let printed = self.print(document, data);
        if let Some(Written { page, kept }) = page? {
            if let Some(kept) = kept {
                let kept = kept.display();
                self.note(&format!("The run that was there had other rules, and is kept as {kept}."));
            }
            let written = format!("{}, with its charts and data beside it", page.display());
            say("wrote", AnsiColor::Green, &written);
            if let Some(Err(error)) = self.output.open.then(|| open::that_detached(&page)) {
                self.bar.note(&format!("No browser would open it ({error}). Open that file yourself."));
            }
        }
        printed
    }

    fn print(&self, document: &Document, data: &Data) -> Result<()> {
        let host = self.host;
        match (self.output.printed.format, data) {
            (Format::Table, _) => host.print(|out| terminal::summary(document, out)),
            (Format::Markdown, _) => host.print_raw(|out| markdown::write(document, out)),
            (Format::Json, Data::Results(results)) => host.print_raw(|out| data::json(results, out)),
            (Format::Json, Data::Listing(rows)) => host.print_raw(|out| data::listing_json(rows, out)),
            (Format::Csv, Data::Results(results)) => host.print_raw(|out| data::csv(results, out)),
            (Format::Csv, Data::Listing(rows)) => host.print_raw(|out| data::listing_csv(rows, out)),
        }
    }
}

impl Job for Session<'_> {
    /// Proves the output folder writable before any work is done.
    fn begin(&self) -> Result<()> {
        if let Some(path) = &self.output.out {
            let _ = self.folder.set(Folder::open(path)?);
        }
        Ok(())
    }

    fn simulate(&self, runner: &Runner, experiment: Experiment) -> Result<Run> {
        let Some(file) = &self.each_game else { return ().simulate(runner, experiment) };
        let (run, rows) = play_to_file(runner, experiment, file, self.output.out.as_deref())?;
        self.bar.clear();
        say("wrote", AnsiColor::Green, &format!("{}, with {}", file.path.display(), counted(rows, "row")));
        Ok(run)
    }

    fn progress(&self) -> Option<&Progress> {
        Some(&self.bar.progress)
    }

    fn advance(&self, work: f64, games: u64) {
        self.bar.advance(work, games);
    }

    fn note(&self, text: &str) {
        self.bar.note(text);
    }
}

/// Starts the threads that play. They last as long as the process, so a later command in it shares them.
fn start_threads(count: Option<usize>) -> Result<()> {
    match playing_threads(count).build_global() {
        // Only the system's refusal has a source. The other error says that they are running already.
        Err(error) if std::error::Error::source(&error).is_some() => Err(no_threads(error)),
        _ => Ok(()),
    }
}

/// Writes a house-rule file whole.
pub(super) fn save(path: &Path, text: &str, force: bool) -> Result<()> {
    folder::save(path, text.as_bytes(), force)?;
    say("wrote", AnsiColor::Green, &path.display().to_string());
    Ok(())
}
