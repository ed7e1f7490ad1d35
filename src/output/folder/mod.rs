//! The output folder. Nothing in it is ever torn, and nothing of the user's is ever lost.

mod fresh;
mod manifest;
mod single;
mod staged;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use self::manifest::Manifest;
use self::staged::{Staged, failed, refused};
use super::chart::Picture;
use super::text::Slugs;
use super::{data, html, markdown};
use crate::analysis::results::Results;
use crate::config::saved::{self, FILE_NAME as JSON};
use crate::error::{Problem, Problems, Result};
use crate::report::chart::Chart;
use crate::report::document::{Block, Document};

pub(crate) use self::fresh::create_all;
pub(crate) use self::single::{check_save, save, save_with};
pub(crate) use self::staged::abandon_files;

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

/// A file's name in the folder, and its content waiting to go there.
type Pending = (String, Staged);

impl Folder {
    /// Creates the folder if need be, and proves that a report can be written to it.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        if path.exists() && !path.is_dir() {
            let problem = Problem::new("this is a file, not a folder.").at(path.display().to_string());
            return Err(problem.fix("Give --out the name of a folder, new or old.").into());
        }
        fs::create_dir_all(path)
            .and_then(|()| staged::probe(path))
            .map_err(refused(path, "Give --out a folder that you may write to."))?;
        let folder = Self { path: path.to_owned() };
        let _lock = folder.lock();
        folder.own_files()?;
        Ok(folder)
    }

    /// Replaces the folder's report.
    pub(crate) fn write(&self, results: &Results, document: &Document) -> Result<Written> {
        // The folder may have been removed while the games were played.
        fs::create_dir_all(&self.path).map_err(failed("create", &self.path))?;
        let _lock = self.lock();
        let old = self.own_files()?;
        staged::sweep(&self.path);
        let files = self.stage_report(results, document, &old)?;
        let kept = self.keep_earlier_run(&files)?;
        self.commit(files, &old)?;
        Ok(Written { page: self.path.join(PAGE), kept })
    }

    /// Copies the results that are there, if their rules differ. The copy is the user's from then on.
    fn keep_earlier_run(&self, files: &[Pending]) -> Result<Option<PathBuf>> {
        let earlier = self.path.join(JSON);
        let is_same = |(name, new): &Pending| name == JSON && saved::have_same_rules(&earlier, new.path());
        if !earlier.exists() || files.iter().any(is_same) {
            return Ok(None);
        }
        let mut names = (1..).map(|number| self.path.join(format!("results-{number}.json")));
        let copy = names.find(|path| path.symlink_metadata().is_err()).expect("some number is free");
        Staged::new(&copy, |out| io::copy(&mut File::open(&earlier)?, out).map(drop))?.create()?;
        Ok(Some(copy))
    }

    /// Makes two runs into one folder take turns, on systems that can lock a folder.
    fn lock(&self) -> Option<File> {
        File::open(&self.path).ok().filter(|folder| folder.lock().is_ok())
    }

    /// The manifest, provided that no file of the user's has a name that the report needs.
    fn own_files(&self) -> Result<Manifest> {
        let manifest = Manifest::read(&self.path);
        let mut problems = Problems::default();
        for name in FIXED_NAMES.into_iter().filter(|name| !manifest.is_free(&self.path, name)) {
            let cause = "towerlab has no record of writing this file, or it has changed since, and the report would replace it.";
            let problem = Problem::new(cause).at(self.path.join(name).display().to_string());
            problems.push(problem.fix("Rename, move or delete it, or give --out another folder."));
        }
        Ok(problems.or(manifest)?)
    }

    fn stage(&self, name: &str, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Pending> {
        Ok((name.to_owned(), Staged::new(&self.path.join(name), fill)?))
    }

    /// Writes every file under a temporary name, so that a full disk leaves the old report as it was.
    fn stage_report(&self, results: &Results, document: &Document, old: &Manifest) -> Result<Vec<Pending>> {
        let charts = charts(document);
        let free =
            |stem: &str| ["svg", "png"].iter().all(|kind| old.is_free(&self.path, &format!("{stem}.{kind}")));
        let mut slugs = Slugs::default();
        let stems: Vec<String> = charts.iter().map(|chart| slugs.claim(&chart.name, "chart", free)).collect();
        let drawn = charts.par_iter().zip(&stems).map(|(chart, stem)| self.stage_chart(chart, stem));
        let (svgs, images): (Vec<String>, Vec<Vec<Pending>>) = drawn.collect::<Result<_>>()?;
        let mut files: Vec<Pending> = images.into_iter().flatten().collect();
        files.extend([
            self.stage(CSV, |out| data::csv(results, out))?,
            self.stage(PARQUET, |out| data::parquet(results, out))?,
            self.stage(JSON, |out| data::json(results, out))?,
            self.stage(MARKDOWN, |out| out.write_all(markdown::with_charts(document, &stems).as_bytes()))?,
            self.stage(PAGE, |out| out.write_all(html::page(document, &svgs).as_bytes()))?,
        ]);
        Ok(files)
    }

    /// Returns its SVG, and its two files.
    fn stage_chart(&self, chart: &Chart, stem: &str) -> Result<(String, Vec<Pending>)> {
        let (picture, mut png) = (Picture::of(chart), Vec::new());
        let svg = picture
            .png(&mut png)
            .and_then(|()| picture.svg())
            .map_err(failed("draw", &self.path.join(stem)))?;
        let files = vec![
            self.stage(&format!("{stem}.svg"), |out| out.write_all(svg.as_bytes()))?,
            self.stage(&format!("{stem}.png"), |out| out.write_all(&png))?,
        ];
        Ok((svg, files))
    }

    /// Puts the files in place and removes stale ones. The manifest lists both reports, so that
    /// wherever this is cut short, the next run knows every file as its own.
    fn commit(&self, files: Vec<Pending>, old: &Manifest) -> Result<()> {
        let mut both = old.clone();
        for (name, file) in &files {
            both.add(name, file.path()).map_err(failed("write", &self.path.join(name)))?;
        }
        let stale: Vec<&str> = old.names().filter(|old| files.iter().all(|(name, _)| name != old)).collect();
        Staged::new(&self.path.join(manifest::NAME), |out| both.write(out))?.replace()?;
        files.into_iter().try_for_each(|(_, file)| file.replace())?;
        for path in stale.into_iter().map(|name| self.path.join(name)) {
            fs::remove_file(&path).map_err(failed("remove", &path))?;
        }
        Ok(())
    }
}

/// Every chart, in the order in which the page and the Markdown come to them.
fn charts(document: &Document) -> Vec<&Chart> {
    let blocks = document.summary.iter().chain(document.sections.iter().flat_map(|it| &it.blocks));
    blocks.filter_map(|block| if let Block::Chart(chart) = block { Some(chart) } else { None }).collect()
}
