//! What every command does before and after its own work.

use std::io::Write;
use std::path::Path;

use anstyle::AnsiColor;

use super::host::Host;
use super::options::{Format, MachineFlags, OutputFlags, PlayFlags};
use super::progress::{Bar, say};
use crate::analysis::experiment::Length;
use crate::analysis::job::Job;
use crate::analysis::results::{Results, Run};
use crate::analysis::runner::Runner;
use crate::error::{Error, Problem, Result};
use crate::output::folder::{self, Folder, Written};
use crate::output::{data, markdown, terminal};
use crate::report::command_line::typed_line;
use crate::report::context::ReportContext;
use crate::report::document::Document;
use crate::report::listing::Listing;
use crate::report::receipt::Receipt;

/// Rhai calls nest on a playing thread's stack.
const STACK: usize = 16 << 20;

/// Flags that change no result, and so are left out of the command that a report shows.
const INCIDENTAL: [&str; 5] = ["--out", "--threads", "--format", "--save", "--each-game"];
const INCIDENTAL_SWITCHES: [&str; 3] = ["--open", "--force", "--nearest"];

pub(crate) struct Session<'a> {
    host: &'a Host,
    bar: Bar,
    seed: u64,
    matters: f64,
    length: Option<Length>,
    output: OutputFlags,
    folder: Option<Folder>,
    /// What was said of the input.
    notes: Vec<String>,
}

impl<'a> Session<'a> {
    /// For a command that plays games.
    pub(crate) fn playing(
        host: &'a Host,
        play: &PlayFlags,
        output: OutputFlags,
        notes: &[String],
    ) -> Result<Self> {
        Ok(Self {
            matters: play.matters,
            length: play.length(),
            ..Self::new(host, play.machine, output, notes)?
        })
    }

    /// Starts the threads, and proves the output folder writable, before any work is done.
    pub(crate) fn new(
        host: &'a Host,
        machine: MachineFlags,
        output: OutputFlags,
        notes: &[String],
    ) -> Result<Self> {
        if output.open && output.out.is_none() {
            return Err(Problem::new("there is no page to open")
                .at("--open")
                .fix("Add --out DIR to write one.")
                .into());
        }
        start_threads(machine.threads)?;
        let bar = Bar::new();
        notes.iter().for_each(|note| bar.note(note));
        let folder = output.out.as_deref().map(Folder::open).transpose()?;
        Ok(Self {
            host,
            bar,
            seed: machine.seed,
            matters: 0.0,
            length: None,
            output,
            folder,
            notes: notes.to_vec(),
        })
    }

    pub(crate) fn runner(&self) -> Runner<'_> {
        Runner::new(self.seed, &self.bar)
    }

    /// How the command was run. It ends the runner, so that the experts' plans are freed before charts are drawn.
    pub(crate) fn context(&self, runner: Runner) -> ReportContext {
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
        let Self { seed, matters, length, .. } = *self;
        ReportContext { command: typed_line(&kept), seed, matters, length, experts: runner.finish() }
    }

    /// Writes the folder, then prints. Each is tried even if the other fails, so that the work is not lost.
    pub(crate) fn finish(&self, command: &'static str, runs: Vec<Run>, document: &Document) -> Result<()> {
        self.bar.clear();
        let receipt = Receipt::of_runs(&runs, &self.notes);
        receipt.notes.iter().for_each(|note| self.note(note));
        let document = &receipt.added_to(document);
        let results = Results { command, seed: self.seed, runs, receipt: receipt.lines() };
        let page = self.folder.as_ref().map(|folder| folder.write(&results, document)).transpose();
        let printed = self.print(document, |out| data::json(&results, out), |out| data::csv(&results, out));
        if let Some(Written { page, kept }) = page? {
            if let Some(kept) = kept {
                self.note(&format!(
                    "The run that was there had other rules, and is kept as {}.",
                    kept.display()
                ));
            }
            say(
                "wrote",
                AnsiColor::Green,
                &format!("{}, with its charts and data beside it", page.display()),
            );
            if let Some(Err(error)) = self.output.open.then(|| open::that_detached(&page)) {
                self.bar.note(&format!("No browser would open it ({error}). Open that file yourself."));
            }
        }
        printed
    }

    /// For a command that lists things, and measures nothing.
    pub(crate) fn list(&self, listing: &Listing, document: &Document) -> Result<()> {
        self.bar.clear();
        self.print(document, |out| data::listing_json(listing, out), |out| data::listing_csv(listing, out))
    }

    fn print(
        &self,
        document: &Document,
        json: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
        csv: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
    ) -> Result<()> {
        match self.output.printed.format {
            Format::Table => self.host.print(|out| terminal::summary(document, out)),
            Format::Markdown => self.host.print_raw(|out| markdown::write(document, out)),
            Format::Json => self.host.print_raw(json),
            Format::Csv => self.host.print_raw(csv),
        }
    }

    /// Says that a file is in place.
    pub(super) fn wrote(&self, what: &str) {
        self.bar.clear();
        say("wrote", AnsiColor::Green, what);
    }

    pub(crate) fn note(&self, text: &str) {
        self.bar.note(text);
    }
}

/// Starts the threads that play. They last as long as the process, so a later command in it shares them.
fn start_threads(count: Option<usize>) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count.unwrap_or(0)).stack_size(STACK);
    match pool.build_global() {
        // Only the system's refusal has a source. The other error says that they are running already.
        Err(error) if std::error::Error::source(&error).is_some() => {
            Err(Error::Io { action: "start", path: "threads".into(), source: std::io::Error::other(error) })
        }
        _ => Ok(()),
    }
}

/// Writes a house-rule file whole.
pub(crate) fn save(path: &Path, text: &str, force: bool) -> Result<()> {
    folder::save(path, text.as_bytes(), force)?;
    say("wrote", AnsiColor::Green, &path.display().to_string());
    Ok(())
}
