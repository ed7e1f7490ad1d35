//! The output folder. Nothing in it is ever torn, and nothing of the user's is ever lost.

mod manifest;
mod names;
mod single;
mod staged;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use self::manifest::{Manifest, Owner};
use self::names::{CSV, FIXED_NAMES, JSON, MARKDOWN, PAGE, PARQUET};
use self::staged::{Staged, failed};
use super::chart::Picture;
use super::text::Slugs;
use super::{data, html, markdown};
use crate::analysis::results::Results;
use crate::error::{Problem, Problems, Result};
use crate::report::chart::Chart;
use crate::report::document::{Block, Document};

pub(crate) use self::single::{check_save, save, save_with};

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
        let problem = |cause: String| Problem::new(cause).at(path.display().to_string());
        if path.exists() && !path.is_dir() {
            let problem = problem("this is a file, not a folder.".into());
            return Err(problem.fix("Give --out the name of a folder, new or old.").into());
        }
        fs::create_dir_all(path).and_then(|()| staged::probe(path)).map_err(|reason| {
            problem(format!("cannot write to this folder: {reason}."))
                .fix("Give --out a folder that you may write to.")
        })?;
        let folder = Self { path: path.to_owned() };
        let _lock = folder.lock();
        folder.own_files()?;
        Ok(folder)
    }

    /// Replaces the folder's report, and returns the path of its page.
    pub(crate) fn write(&self, results: &Results, document: &Document) -> Result<PathBuf> {
        // The folder may have been removed while the games were played.
        fs::create_dir_all(&self.path).map_err(failed("create", &self.path))?;
        let _lock = self.lock();
        let old = self.own_files()?;
        staged::sweep(&self.path);
        let files = self.stage_report(results, document, &old)?;
        self.commit(files, &old)?;
        Ok(self.path.join(PAGE))
    }

    /// Makes two runs into one folder take turns, on systems that can lock a folder.
    fn lock(&self) -> Option<File> {
        File::open(&self.path).ok().filter(|folder| folder.lock().is_ok())
    }

    /// The manifest, provided that no file of the user's has a name that the report needs.
    fn own_files(&self) -> Result<Manifest> {
        let manifest = Manifest::read(&self.path);
        let mut problems = Problems::default();
        for name in FIXED_NAMES {
            let cause = match manifest.owner(&self.path, name) {
                Owner::Nobody | Owner::Tool => continue,
                Owner::Edited => "this file has changed since towerlab wrote it",
                Owner::User => "towerlab has no record of writing this file",
            };
            let problem = Problem::new(format!("{cause}, and the report would replace it.")).at(self
                .path
                .join(name)
                .display()
                .to_string());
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
        let usable = |name: String| matches!(old.owner(&self.path, &name), Owner::Nobody | Owner::Tool);
        let free = |stem: &str| usable(format!("{stem}.svg")) && usable(format!("{stem}.png"));
        let mut slugs = Slugs::default();
        let mut claim = |chart: &&Chart| -> Vec<String> {
            [&chart.name]
                .into_iter()
                .chain(&chart.also_named)
                .map(|name| slugs.claim(name, "chart", free))
                .collect()
        };
        let names: Vec<Vec<String>> = charts.iter().map(&mut claim).collect();
        let stems: Vec<String> = names.iter().map(|stems| stems[0].clone()).collect();
        let drawn = charts.par_iter().zip(&names).map(|(chart, stems)| self.stage_chart(chart, stems));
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

    /// Returns its SVG, and its two files under each stem.
    fn stage_chart(&self, chart: &Chart, stems: &[String]) -> Result<(String, Vec<Pending>)> {
        let (picture, mut png, mut files) = (Picture::of(chart), Vec::new(), Vec::new());
        let svg = picture
            .png(&mut png)
            .and_then(|()| picture.svg())
            .map_err(failed("draw", &self.path.join(&stems[0])))?;
        for stem in stems {
            files.push(self.stage(&format!("{stem}.svg"), |out| out.write_all(svg.as_bytes()))?);
            files.push(self.stage(&format!("{stem}.png"), |out| out.write_all(&png))?);
        }
        Ok((svg, files))
    }

    /// Puts the files in place and removes stale ones. Meanwhile the manifest lists both reports,
    /// so that wherever this is cut short, the next run knows every file as its own.
    fn commit(&self, files: Vec<Pending>, old: &Manifest) -> Result<()> {
        let mut new = Manifest::default();
        for (name, file) in &files {
            new.add(name, file.path()).map_err(failed("write", &self.path.join(name)))?;
        }
        let record = self.path.join(manifest::NAME);
        let during = Staged::new(&record, |out| old.union(&new).write(out))?;
        let after = Staged::new(&record, |out| new.write(out))?;

        during.replace()?;
        files.into_iter().try_for_each(|(_, file)| file.replace())?;
        for name in old.names().difference(&new.names()) {
            if old.owner(&self.path, name) == Owner::Tool {
                let stale = self.path.join(name);
                fs::remove_file(&stale).map_err(failed("remove", &stale))?;
            }
        }
        after.replace()
    }
}

/// Every chart, in the order in which the page and the Markdown come to them.
fn charts(document: &Document) -> Vec<&Chart> {
    let blocks = document.summary.iter().chain(document.sections.iter().flat_map(|it| &it.blocks));
    blocks.filter_map(|block| if let Block::Chart(chart) = block { Some(chart) } else { None }).collect()
}
