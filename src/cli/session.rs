//! What every command does before and after its own work.

use std::io::Write;
use std::path::Path;

use anstyle::AnsiColor;

use super::options::{Format, MachineFlags, OutputFlags, PlayFlags};
use super::progress::{Bar, say};
use super::{print, print_to};
use crate::analysis::results::{Results, Run};
use crate::analysis::runner::{Length, Progress, Runner};
use crate::error::{Error, Problem, Result};
use crate::output::folder::{self, Folder};
use crate::output::{data, markdown, terminal};
use crate::report::context::{ReportContext, command_line};
use crate::report::document::Document;
use crate::report::listing::Listing;

/// Rhai calls nest on a playing thread's stack.
const STACK: usize = 16 << 20;

/// Flags that change no result, and so are left out of the command that a report shows.
const INCIDENTAL: [&str; 4] = ["--out", "--threads", "--format", "--save"];
const INCIDENTAL_SWITCHES: [&str; 2] = ["--open", "--force"];

pub(super) struct Session {
    bar: Bar,
    seed: u64,
    matters: f64,
    length: Option<Length>,
    output: OutputFlags,
    folder: Option<Folder>,
}

impl Session {
    /// For a command that plays games.
    pub(super) fn playing(play: &PlayFlags, output: OutputFlags, notes: &[String]) -> Result<Self> {
        Ok(Self { matters: play.matters, length: play.length(), ..Self::new(play.machine, output, notes)? })
    }

    /// Starts the threads, and proves the output folder writable, before any work is done.
    pub(super) fn new(machine: MachineFlags, output: OutputFlags, notes: &[String]) -> Result<Self> {
        if output.open && output.out.is_none() {
            return Err(Problem::new("there is no page to open")
                .at("--open")
                .fix("Add --out DIR to write one.")
                .into());
        }
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(machine.threads.unwrap_or(0)).stack_size(STACK);
        let refused = |error| Error::Io {
            action: "start",
            path: "threads".into(),
            source: std::io::Error::other(error),
        };
        pool.build_global().map_err(refused)?;
        let bar = Bar::new();
        notes.iter().for_each(|note| bar.note(note));
        let folder = output.out.as_deref().map(Folder::open).transpose()?;
        Ok(Self { bar, seed: machine.seed, matters: 0.0, length: None, output, folder })
    }

    pub(super) fn runner(&self) -> Runner<'_> {
        Runner::new(self.seed, &self.bar)
    }

    /// How the command was run. It ends the lab, so that the experts' plans are freed before charts are drawn.
    pub(super) fn context(&self, runner: Runner) -> ReportContext {
        let mut words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
        let mut kept = Vec::new();
        while let Some(word) = words.next() {
            let flag = word.split('=').next().unwrap_or_default();
            if INCIDENTAL.contains(&word.as_str()) {
                words.next();
            } else if !INCIDENTAL.contains(&flag) && !INCIDENTAL_SWITCHES.contains(&flag) {
                kept.push(word);
            }
        }
        let Self { seed, matters, length, .. } = *self;
        ReportContext {
            command: command_line(kept),
            seed,
            matters,
            length,
            preparations: runner.preparations(),
            caveats: runner.caveats(),
        }
    }

    /// Writes the folder, then prints. Each is tried even if the other fails, so that the work is not lost.
    pub(super) fn finish(&self, command: &'static str, runs: Vec<Run>, document: &Document) -> Result<()> {
        self.bar.clear();
        let results = Results { command, seed: self.seed, runs };
        let page = self.folder.as_ref().map(|folder| folder.write(&results, document)).transpose();
        let printed = self.print(document, |out| data::json(&results, out), |out| data::csv(&results, out));
        if let Some(page) = page? {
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
    pub(super) fn list(&self, listing: &Listing, document: &Document) -> Result<()> {
        self.bar.clear();
        self.print(document, |out| data::listing_json(listing, out), |out| data::listing_csv(listing, out))
    }

    fn print(
        &self,
        document: &Document,
        json: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
        csv: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
    ) -> Result<()> {
        let raw = &mut std::io::stdout().lock();
        match self.output.printed.format {
            Format::Table => print(|out| terminal::summary(document, out)),
            Format::Markdown => print_to(raw, |out| markdown::write(document, out)),
            Format::Json => print_to(raw, json),
            Format::Csv => print_to(raw, csv),
        }
    }

    pub(super) fn note(&self, text: &str) {
        self.bar.note(text);
    }
}

/// Writes a house-rule file whole.
pub(super) fn save(path: &Path, text: &str, force: bool) -> Result<()> {
    folder::save(path, text.as_bytes(), force)?;
    say("wrote", AnsiColor::Green, &path.display().to_string());
    Ok(())
}
