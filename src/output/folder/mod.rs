//! The output folder. Nothing in it is ever torn, and nothing of the user's is ever lost.

mod fresh;
mod manifest;
mod signals;
mod single;
mod staging;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use self::manifest::{Manifest, checksum};
use self::staging::{Move, Staging, check_not_held, failed, refused};
use super::chart::Picture;
use super::text::Slugs;
use super::{data, html, markdown};
use crate::analysis::results::Results;
use crate::config::saved::{self, FILE_NAME as JSON};
use crate::error::{Problem, Problems, Result};
use crate::report::chart::Chart;
use crate::report::document::Document;

pub(crate) use self::fresh::create_all;
pub(crate) use self::signals::tidy_up_on_signals;
pub(crate) use self::single::{check_save, save, save_with};

const CSV: &str = "results.csv";
const PARQUET: &str = "results.parquet";
const MARKDOWN: &str = "report.md";
const PAGE: &str = "index.html";
/// The files that every report has.
const FIXED_NAMES: [&str; 5] = [CSV, PARQUET, JSON, MARKDOWN, PAGE];

pub(crate) struct Written {
    pub(crate) page: PathBuf,
    /// Where the results of an earlier run with other rules now are.
    pub(crate) kept: Option<PathBuf>,
}

/// A folder that was found fit to take a report.
#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
}

impl Folder {
    /// Creates the folder if need be, and proves that a report can be written to it.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        if path.exists() && !path.is_dir() {
            let problem = Problem::new("this is a file, not a folder.").at(path.display().to_string());
            return Err(problem.fix("Give --out the name of a folder, new or old.").into());
        }
        fs::create_dir_all(path)
            .and_then(|()| Staging::new(path))
            .map_err(refused(path, "Give --out a folder that you may write to."))?;
        let folder = Self { path: path.to_owned() };
        match path.join(manifest::NAME).symlink_metadata() {
            Ok(_) => folder.check_names(&folder.manifest()?.names)?,
            Err(_) => folder.check_names(&BTreeSet::new())?,
        }
        Ok(folder)
    }

    /// Replaces the folder's report, or else leaves it as it was.
    pub(crate) fn write(&self, results: &Results, document: &Document) -> Result<Written> {
        // The folder may have been removed while the games were played.
        let staging = fs::create_dir_all(&self.path).and_then(|()| Staging::new(&self.path));
        let staging = staging.map_err(failed("write", &self.path))?;
        let manifest = self.manifest()?;
        self.check_names(&manifest.names)?;
        let names = self.stage(&staging, results, document, &manifest.names)?;
        let kept = self.commit(&staging, &names, manifest)?;
        Ok(Written { page: self.path.join(PAGE), kept })
    }

    fn manifest(&self) -> Result<Manifest> {
        Manifest::open(&self.path).map_err(failed("write", &self.path.join(manifest::NAME)))
    }

    /// Whether a file of this name can be written with nothing of the user's lost.
    fn is_free(&self, name: &str, own: &BTreeSet<String>) -> bool {
        own.contains(name) || self.path.join(name).symlink_metadata().is_err()
    }

    /// Refuses if a name that every report needs is taken by a file of the user's, or by one that is in use.
    fn check_names(&self, own: &BTreeSet<String>) -> Result<()> {
        let mut problems = Problems::default();
        for name in FIXED_NAMES {
            check_not_held(&self.path.join(name))?;
            if !self.is_free(name, own) {
                let cause = "towerlab has no record of writing this file, or it has changed since, and the report would replace it.";
                let problem = Problem::new(cause).at(self.path.join(name).display().to_string());
                problems.push(problem.fix("Rename, move or delete it, or give --out another folder."));
            }
        }
        Ok(problems.or(())?)
    }

    /// Writes every file aside, so that a full disk leaves the old report as it was. Returns their names.
    fn stage(
        &self,
        staging: &Staging,
        results: &Results,
        document: &Document,
        own: &BTreeSet<String>,
    ) -> Result<Vec<String>> {
        let (charts, mut slugs) = (document.charts(), Slugs::default());
        let files = |stem: &str| [format!("{stem}.svg"), format!("{stem}.png")];
        let is_free = |stem: &str| files(stem).iter().all(|name| self.is_free(name, own));
        let stems: Vec<String> =
            charts.iter().map(|chart| slugs.claim(&chart.name, "chart", is_free)).collect();
        let draw = |(chart, stem): (&&Chart, &String)| {
            let (picture, [svg_name, png_name]) = (Picture::of(chart), files(stem));
            let svg = picture.svg();
            staging.write(svg_name, |out| out.write_all(svg.as_bytes()))?;
            staging.write(png_name, |out| picture.png(out))?;
            Ok(svg)
        };
        let svgs: Vec<String> = charts.par_iter().zip(&stems).map(draw).collect::<Result<_>>()?;
        staging.write(CSV, |out| data::csv(results, out))?;
        staging.write(PARQUET, |out| data::parquet(results, out))?;
        staging.write(JSON, |out| data::json(results, out))?;
        staging.write(MARKDOWN, |out| out.write_all(markdown::with_charts(document, &stems).as_bytes()))?;
        staging.write(PAGE, |out| out.write_all(html::page(document, &svgs).as_bytes()))?;
        Ok(stems.iter().flat_map(|stem| files(stem)).chain(FIXED_NAMES.map(String::from)).collect())
    }

    /// Moves the old report out and the new one in. Returns where the old results are kept, if their rules differ.
    fn commit(&self, staging: &Staging, names: &[String], mut manifest: Manifest) -> Result<Option<PathBuf>> {
        let (earlier, record) = (self.path.join(JSON), self.path.join(manifest::NAME));
        let differs = earlier.exists() && !saved::have_same_rules(&earlier, &staging.path(JSON));
        let mut copies = (1..).map(|number| self.path.join(format!("results-{number}.json")));
        let kept = copies.find(|path| path.symlink_metadata().is_err()).filter(|_| differs);
        let departure = |name: &String| Move {
            from: self.path.join(name),
            to: kept.clone().filter(|_| name == JSON).unwrap_or_else(|| staging.old_path(name)),
        };
        let mut moves: Vec<Move> = manifest.names.iter().map(departure).collect();
        moves.extend(names.iter().map(|name| staging.arrival(name)));

        // While files move, both reports are listed. So if the process is killed, the next run knows them all.
        let entries = names.iter().map(|name| Ok((name.clone(), checksum(&staging.path(name))?)));
        let entries: Vec<_> = entries.collect::<std::io::Result<_>>().map_err(failed("write", &record))?;
        manifest.add(&entries).map_err(failed("write", &record))?;
        staging.move_all(&moves)?;
        manifest.replace(&entries).map_err(failed("write", &record))?;
        Ok(kept)
    }
}
