//! An answer as the page shows it, and the last few answers, for their downloads.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::command::command;
use super::queue::locked;
use super::routes::{CSV, FOR_EXCEL, HTML, JSON, Reply};
use crate::analysis::answer::{Answer, Findings};
use crate::analysis::request::Request;
use crate::analysis::results::Run;
use crate::output::chart::Picture;
use crate::output::{data, html};
use crate::report::answer::{Data, Shown, show};
use crate::report::chart::Chart;
use crate::report::document::{Block, Document};
use crate::report::glance::glance;

/// Answers of each view that are kept.
const MAX_KEPT: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum View {
    /// The verdict, and what fits beside the controls.
    Glance,
    Whole,
}

pub(super) struct Drawn {
    /// What the page is sent.
    pub(super) frame: Value,
    view: View,
    shown: Shown,
    /// Those in the frame, in order.
    charts: Vec<Chart>,
}

fn svg(chart: &Chart) -> String {
    Picture::of(chart).svg()
}

fn bare(chart: &Chart) -> Chart {
    Chart { finding: None, subtitle: String::new(), caveat: String::new(), ..chart.clone() }
}

/// The summary, and then each section under its heading.
fn all_blocks(document: &Document) -> Vec<Block> {
    let mut blocks = document.summary.clone();
    for section in &document.sections {
        blocks.push(Block::Heading(section.title.clone()));
        blocks.extend_from_slice(&section.blocks);
    }
    blocks
}

impl View {
    pub(super) fn draw(self, request: &Request, answer: Answer) -> Drawn {
        let proposal = match &answer.findings {
            Findings::Tune(_, tuning) => tuning.proposals.first().map(|best| {
                let changes: Vec<Value> = best.changes.iter().map(|it| json!([it.key, it.value])).collect();
                json!({ "met": best.met, "changes": changes })
            }),
            _ => None,
        };
        let shown = show(request, answer, command(request));
        let runs = if let Data::Results(results) = &shown.data { &results.runs[..] } else { &[] };
        let blocks = match self {
            Self::Glance => glance(&shown.document, runs),
            Self::Whole => all_blocks(&shown.document),
        };
        let charts: Vec<Chart> = blocks.iter().filter_map(Block::chart).cloned().collect();
        let pictures: Vec<String> = match self {
            // The words around a glance say the rest. Its downloads keep all their own.
            Self::Glance => charts.iter().map(|chart| svg(&bare(chart))).collect(),
            Self::Whole => charts.iter().map(svg).collect(),
        };
        let frame = json!({
            "title": shown.document.title,
            "html": html::fragment(&blocks, &pictures),
            "charts": charts.iter().map(|chart| &chart.name).collect::<Vec<_>>(),
            "command": shown.document.command,
            "games": runs.iter().map(Run::games).max(),
            "proposal": proposal,
        });
        Drawn { frame, view: self, shown, charts }
    }
}

/// Finished answers, the newest first, each with its id.
#[derive(Default)]
pub(super) struct Shelf(Mutex<VecDeque<(String, Arc<Drawn>)>>);

impl Shelf {
    /// Returns the answer's frame, with the id under which it is kept.
    pub(super) fn keep(&self, request: &Request, answer: Answer, view: View) -> Value {
        let mut drawn = view.draw(request, answer);
        // Random, so that an id from before a restart finds nothing.
        let (mut frame, id) = (drawn.frame.take(), format!("{:x}", getrandom::u64().unwrap_or_default()));
        frame["id"] = id.as_str().into();
        let (mut kept, mut alike) = (locked(&self.0), 0);
        kept.push_front((id, Arc::new(drawn)));
        kept.retain(|(_, it)| {
            alike += usize::from(it.view == view);
            it.view != view || alike <= MAX_KEPT
        });
        frame
    }

    /// `name` is `page.html`, `results.csv`, `results.json`, or a chart's place with `.svg` or `.png`.
    pub(super) fn download(&self, id: &str, name: &str) -> io::Result<Option<Reply>> {
        let found = locked(&self.0).iter().find(|(own, _)| own == id).map(|(_, drawn)| drawn.clone());
        let (Some(drawn), Some((stem, extension))) = (found, name.split_once('.')) else { return Ok(None) };
        let (Shown { document, data, .. }, mut bytes) = (&drawn.shown, Vec::new());
        let chart = stem.parse().ok().and_then(|place: usize| drawn.charts.get(place));
        let reply = match (extension, chart, data) {
            ("html", ..) => {
                let pictures: Vec<String> = document.charts().into_iter().map(svg).collect();
                Reply::new(HTML, html::page(document, &pictures))
            }
            ("svg", Some(chart), _) => Reply::new("image/svg+xml", svg(chart)),
            ("png", Some(chart), _) => {
                Picture::of(chart).png(&mut bytes)?;
                Reply::new("image/png", bytes)
            }
            ("csv", _, Data::Results(results)) => {
                bytes.extend(FOR_EXCEL);
                data::csv(results, &mut bytes)?;
                Reply::new(CSV, bytes)
            }
            ("json", _, Data::Results(results)) => {
                data::json(results, &mut bytes)?;
                Reply::new(JSON, bytes)
            }
            _ => return Ok(None),
        };
        Ok(Some(reply))
    }
}
