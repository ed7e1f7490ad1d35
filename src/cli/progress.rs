//! Standard error: one progress bar for a whole command, and notes that do not tear it.

use std::collections::HashSet;
use std::io::{IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::analysis::job::Progress;
use crate::output::folder::tidy_up_on_signals;
use crate::output::terminal::printable;

/// The bar's length.
const TICKS: f64 = 1e6;

/// A quick command shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// Writes a labelled message in 80 columns. There is nobody to tell if that fails.
pub(super) fn say(label: &str, colour: AnsiColor, text: &str) {
    let (style, plain) = (colour.on_default().bold(), format!("{label}: {}", printable(text)));
    let wrap = |line: &str| {
        let options = textwrap::Options::new(80)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::fill(line, options.subsequent_indent("  "))
    };
    // In a log or a pipe a message stays whole, so that it can be searched for. So do quoted lines and their marks.
    let lines = plain.lines().map(|line| {
        if std::io::stderr().is_terminal() && !line.starts_with("    ") {
            wrap(line)
        } else {
            line.to_owned()
        }
    });
    let message = lines.collect::<Vec<_>>().join("\n");
    let _ = writeln!(anstream::stderr(), "{style}{label}{style:#}{}", &message[label.len()..]);
}

pub(super) struct Bar {
    bar: ProgressBar,
    started: Instant,
    pub(super) progress: Progress,
    said: Mutex<HashSet<String>>,
}

impl Bar {
    /// It shows only on a terminal, and Ctrl-C clears it.
    pub(super) fn new() -> Self {
        let style =
            ProgressStyle::with_template("{bar:16} {percent:>3}% {wide_msg}").expect("the template is legal");
        let bar = ProgressBar::new(TICKS as u64).with_style(style).with_finish(ProgressFinish::AndClear);
        let interrupted = bar.clone();
        tidy_up_on_signals(move || interrupted.finish_and_clear());
        Self { bar, started: Instant::now(), progress: Progress::default(), said: Mutex::default() }
    }

    pub(super) fn clear(&self) {
        self.bar.finish_and_clear();
    }

    pub(super) fn advance(&self, work: f64, games: u64) {
        if self.bar.is_hidden() {
            return;
        }
        let (mut state, elapsed) = (self.progress.state(), self.started.elapsed());
        state.advance(work, games);
        if elapsed > PATIENCE && state.done > 0.0 {
            let left = (elapsed.as_secs_f64() * (1.0 - state.done) / state.done).clamp(0.0, 1e9);
            let rate = state.games as f64 / elapsed.as_secs_f64() / 1e6;
            let left = indicatif::HumanDuration(Duration::from_secs_f64(left.ceil()));
            self.bar.set_position((state.done * TICKS) as u64);
            self.bar.set_message(format!("{left:#} left, {rate:.1}M games/s  {}", printable(&state.label)));
        }
    }

    /// Says each thing only once.
    pub(super) fn note(&self, text: &str) {
        if self.said.lock().unwrap_or_else(PoisonError::into_inner).insert(text.to_owned()) {
            self.bar.suspend(|| say("note", AnsiColor::Cyan, text));
        }
    }
}
