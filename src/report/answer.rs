//! An answer in, its document and its rows out.

use super::context::ReportContext;
use super::document::Document;
use super::listing::Listing;
use super::receipt::Receipt;
use super::{
    balance, calibrate, compare, playtests, replay, rules, sensitivity, simulate, solve, sweep, tune, value,
};
use crate::analysis::answer::{Answer, Findings};
use crate::analysis::request::Request;
use crate::analysis::results::Results;
use crate::config::variant::Variant;

/// All that a front end shows of an answer.
pub(crate) struct Shown {
    pub(crate) document: Document,
    pub(crate) data: Data,
    /// What reading the user's files gave them to know.
    pub(crate) notes: Vec<String>,
}

pub(crate) enum Data {
    Results(Results),
    /// From a question that measures nothing.
    Listing(Listing),
}

/// `command` is the command line that asks the same.
pub(crate) fn show(request: &Request, answer: Answer, command: String) -> Shown {
    let (&Request { seed, matters, length, .. }, Answer { findings, notes, experts }) = (request, answer);
    let context = &ReportContext { command, seed, matters, length, experts };
    let listed = |variant: &Variant, document: Document, listing| Shown {
        document: Receipt::new(&variant.changes, &notes).added_to(document),
        data: Data::Listing(listing),
        notes: Vec::new(),
    };
    let (command, document, runs) = match findings {
        Findings::Rules(variant) => {
            return listed(&variant, rules::document(context, &variant), rules::listing(&variant));
        }
        Findings::Replay(it) => {
            let document = replay::document(context, &it.run, it.game, &it.replays);
            return listed(&it.variant, document, replay::listing(it.game, &it.replays));
        }
        Findings::Report(found) => ("report", balance::document(context, &found), found.into_runs()),
        Findings::Simulate(run) => ("simulate", simulate::document(context, &run), vec![run]),
        Findings::Compare { variants, metric, played } => {
            let document = compare::document(context, &variants, metric.as_ref(), &played);
            ("compare", document, played.into_iter().flat_map(|it| [it.runs, it.casual]).flatten().collect())
        }
        Findings::Sweep { axes, metric, runs } => {
            ("sweep", sweep::document(context, &axes, metric.as_ref(), &runs), runs)
        }
        Findings::Value { ablations, runs, pairs: true, .. } => {
            ("value", value::pairs::document(context, &runs, &ablations), runs)
        }
        Findings::Value { variant, ablations, runs, .. } => {
            ("value", value::document(context, &variant, &runs, &ablations), runs)
        }
        Findings::Sensitivity(found) => ("sensitivity", sensitivity::document(context, &found), found.runs),
        Findings::Tune(asked, tuning) => {
            let document = tune::document(context, &asked, &tuning);
            let proposed = tuning.proposals.into_iter().flat_map(|it| it.runs);
            ("tune", document, tuning.before.into_iter().chain(proposed).collect())
        }
        Findings::Playtests { log, fits } => {
            let document = playtests::document(context, &log, &fits);
            ("playtests", document, fits.into_iter().map(|fit| fit.run).collect())
        }
        Findings::Solve(solved) => ("solve", solve::document(context, &solved), vec![solved.run]),
        Findings::Calibrate(found) => ("calibrate", calibrate::document(context, &found), vec![found.run]),
    };
    let receipt = Receipt::of_runs(&runs, &notes);
    let data = Data::Results(Results { command, seed, runs, receipt: receipt.lines() });
    Shown { document: receipt.added_to(document), data, notes: receipt.notes }
}
