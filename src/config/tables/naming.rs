//! The tables that a key names: files, each perhaps with `#SHEET,SHEET`.

use std::path::{Path, PathBuf};

use crate::config::assignment::Assignment;
use crate::config::file::{Address, TABLE_EXTENSIONS, has_extension, is_file};
use crate::error::Problem;
use crate::schema::value::Value;
use crate::schema::value_type::ValueType;

pub(super) const MAX_FILES: usize = 64;
const FILES: ValueType = ValueType::List {
    of: &ValueType::Text { most: 4096, about: "a file's name" },
    least: 0,
    most: MAX_FILES,
};

/// For a key that takes one file. Several sheets of it may be given as a list.
pub(super) fn one_table(said: &Assignment) -> Result<PathBuf, Problem> {
    let names: Vec<&str> = said.value.names().collect();
    if matches!(said.value, Value::List(_)) && names.first().is_some_and(|name| name.contains('#')) {
        return Ok(said.path(&names.join(",")));
    }
    Ok(said.path(said.text("a spreadsheet's file name")?))
}

/// For a key that takes a list of files.
pub(super) fn tables(said: &Assignment) -> Result<Vec<PathBuf>, Problem> {
    if let Value::Text(name) = &said.value
        && (is_file(&said.path(name)) || name.contains(char::is_control))
    {
        return Ok(vec![said.path(name)]);
    }
    let mut names: Vec<String> = Vec::new();
    for name in said.read(FILES)?.names() {
        let file = Address::of(&said.path(name)).file;
        let names_file =
            is_file(&file) || said.kept_file(&file).is_some() || has_extension(&file, &TABLE_EXTENSIONS);
        // A comma parts both files and sheets.
        match names.last_mut().filter(|last| !names_file && Address::of(Path::new(last)).part.is_some()) {
            Some(last) => *last = format!("{last},{name}"),
            None => names.push(name.to_owned()),
        }
    }
    Ok(names.iter().map(|name| said.path(name)).collect())
}
