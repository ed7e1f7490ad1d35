//! Reads users' files, whatever saved them, without ever reading too much.
//!
//! No other file of `config/` looks at the disk, so that uploads can stand in for it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::uploads;
use crate::error::Problem;
use crate::words::{nearest, quoted};

const TEXT_MIB: u64 = 1;

/// Bytes that the encoding is judged by, from the first that is not ASCII.
const SAMPLE: usize = 1 << 16;

pub(super) const TABLE_EXTENSIONS: [&str; 4] = ["csv", "tsv", "xlsx", "ods"];

/// `FILE`, or `FILE#PART` for some sheets of a workbook or one variant of a saved run.
pub(crate) struct Address {
    pub(crate) file: PathBuf,
    pub(super) part: Option<String>,
}

impl Address {
    /// A `#` may also be in the name of a file or a folder.
    pub(crate) fn of(path: &Path) -> Self {
        let text = path.to_string_lossy();
        for (at, _) in text.match_indices('#').filter(|_| !exists(path)) {
            let start = Path::new(&text[..at]);
            // A folder's name need not be Unicode.
            let file = match (path.to_str(), start.file_name()) {
                (None, Some(name)) => path.with_file_name(name),
                _ => start.to_owned(),
            };
            if is_file(&file) || has_extension(&file, &TABLE_EXTENSIONS) || has_extension(&file, &["json"]) {
                return Self { file, part: Some(text[at + 1..].trim().to_owned()) };
            }
        }
        Self { file: path.to_owned(), part: None }
    }
}

pub(super) fn is_file(path: &Path) -> bool {
    uploads::in_force().map_or_else(|| path.is_file(), |uploads| uploads.find(path).is_some())
}

pub(super) fn is_folder(path: &Path) -> bool {
    uploads::in_force().is_none() && path.is_dir()
}

pub(super) fn exists(path: &Path) -> bool {
    uploads::in_force().map_or_else(|| path.exists(), |uploads| uploads.find(path).is_some())
}

/// The one path of a file on the disk, with no links in it.
pub(super) fn real_path(path: &Path) -> Option<PathBuf> {
    uploads::in_force().map_or_else(|| path.canonicalize().ok(), |_| None)
}

/// What a folder holds, in order, less hidden files and lock files. Ask [`is_folder`] first.
pub(super) fn entries(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let unreadable =
        |error| Problem::new(format!("cannot read this folder: {error}")).at(folder.display().to_string());
    let paths = folder.read_dir().map_err(unreadable)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>().map_err(unreadable)?;
    paths.retain(|path| !path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '~'])));
    paths.sort();
    Ok(paths)
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// The text of a TOML file or a script, with `\n` at the end of its lines.
pub(crate) fn read_text(path: &Path) -> Result<String, Problem> {
    let bytes = read_bytes(path, TEXT_MIB, "a TOML file or script")?;
    decode(&bytes).map_err(|problem| problem.at(path.display().to_string()))
}

/// The whole of an ordinary file of at most `mib` MiB. `kind` says what the limit is for.
pub(super) fn read_bytes(path: &Path, mib: u64, kind: &str) -> Result<Vec<u8>, Problem> {
    let limit = mib << 20;
    let too_large = || {
        Problem::new(format!("the file is larger than {mib} MiB, the limit for {kind}"))
            .fix("Check that it is the right file, or save a copy without what is not needed.")
    };
    let refused = |error| unreadable(path, &error);
    let read = || {
        if let Some(uploads) = uploads::in_force() {
            let missing = || {
                Problem::new("this file has not been opened")
                    .fix("Open it together with the file that names it.")
            };
            let bytes = uploads.find(path).ok_or_else(missing)?;
            return if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes.to_vec()) };
        }
        // Asked before opening, because opening a pipe waits for a writer.
        let metadata = fs::metadata(path).map_err(refused)?;
        if metadata.is_dir() {
            return Err(Problem::new("this is a folder, not a file").fix("Name the file itself."));
        }
        if !metadata.is_file() {
            return Err(Problem::new("this is a pipe or a device, not a file")
                .fix("Save its contents to a file, and name that."));
        }
        if metadata.len() > limit {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(refused)?;
        if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
    };
    read()
        .inspect(|bytes| uploads::gather(path, bytes))
        .map_err(|problem| problem.at(path.display().to_string()))
}

fn unreadable(path: &Path, error: &io::Error) -> Problem {
    let written = path.to_string_lossy();
    if written.contains(char::is_control) {
        let escapes =
            [('\n', 'n'), ('\t', 't'), ('\r', 'r'), ('\u{8}', 'b'), ('\u{c}', 'f'), ('\u{1b}', 'e')];
        let mut typed = written.into_owned();
        for (control, letter) in escapes {
            typed = typed.replace(control, &format!("\\{letter}"));
        }
        let cause = "there is no such file, since between \"quotes\" a backslash changes the letter after it";
        return Problem::new(cause).at(typed).fix("Write paths with / in place of \\.");
    }
    if error.kind() != ErrorKind::NotFound {
        return Problem::new(format!("cannot read the file: {error}"))
            .fix("Check that you may read it, and that no other program has it locked.");
    }
    let missing = Problem::new("there is no such file");
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let Ok(entries) = fs::read_dir(folder) else {
        return missing.fix(format!("The folder `{}` was not found either.", folder.display()));
    };
    let mut names: Vec<String> =
        entries.take(10_000).flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect();
    // Spreadsheets keep a lock file with nearly the same name beside an open workbook.
    names.retain(|name| !name.starts_with(['.', '~']));
    names.sort();
    // Extensions come last, or every `.toml` would look like every other.
    let stem = |name: &str| name.split('.').next().unwrap_or_default().to_owned();
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    names.retain(|name| *name != wanted);
    let likely = nearest(&stem(&wanted), names.iter().map(|name| stem(name))).and_then(|likely| {
        let alike = names.iter().filter(|name| stem(name) == likely);
        alike.min_by_key(|name| strsim::levenshtein(name, &wanted))
    });
    match likely {
        Some(name) => missing.fix(format!("Did you mean {}?", quoted(name))),
        None => missing.fix("Check its name and folder."),
    }
}

/// The text, with `\n` at the end of its lines.
pub(super) fn decode(bytes: &[u8]) -> Result<String, Problem> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE)];
    detector.feed(sample, sample.len() == bytes.len());
    // A western domain makes Windows-1252 the choice where there is little to go on.
    let (text, _, has_bad_bytes) = detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes);
    if has_bad_bytes || text.contains('\0') {
        let cause = match has_bad_bytes {
            true => "this is not text, or it mixes two encodings",
            false => "this holds zero bytes, so it is not text, or it is UTF-16 with no byte-order mark",
        };
        return Err(Problem::new(cause).fix("Check that it is the right file, and save it again as UTF-8."));
    }
    // DOS ends a file with a mark, and CR CR LF is what a CRLF becomes when Windows writes it as text.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1252;

    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "name = \"Café – 2\"\r\n";
        let marked = format!("\u{feff}{text}");
        for bytes in [
            text.into(),
            marked.clone().into(),
            WINDOWS_1252.encode(text).0.into_owned(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ] {
            assert_eq!(decode(&bytes).as_deref(), Ok("name = \"Café – 2\"\n"), "{bytes:?}");
        }
    }

    #[test]
    fn a_short_file_with_a_single_accent_is_read_right() {
        let names = "Zoë|Café|Épée|Crème|Château|Naïve|Señor|Größe|Straße|Über|Bjørn|Åsa|Ægir|João|Garçon|Œil|Þór|\
            Sigurð|Città|Più|Lich’s eye|Ice – fire|“Luck”|Wait…|£5|5 €|½ moon|20°|d6 × 2|Déjà vu|Ice\u{a0}axe|À|ö";
        let mut misread = Vec::new();
        for name in names.split('|') {
            for text in [
                format!("name,deck\n{name},room\n"),
                format!("name = \"{name}\""),
                format!("id,name\na,{name}"),
            ] {
                let read = decode(&WINDOWS_1252.encode(&text).0);
                if read.as_ref() != Ok(&text) || decode(text.as_bytes()).as_ref() != Ok(&text) {
                    misread.push(read);
                }
            }
        }
        assert_eq!(misread, []);
    }

    #[test]
    fn what_is_not_text_is_refused_with_its_cause() {
        let unmarked: Vec<u8> = "name,deck\nZoë,room".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(decode(&unmarked).unwrap_err().cause.contains("UTF-16 with no byte-order mark"));
        assert!(decode(b"\xef\xbb\xbf\xc3\xa9 \xe9").unwrap_err().cause.contains("two encodings"));
        assert!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").unwrap_err().cause.contains("not text"));
    }

    #[test]
    fn the_limit_is_exact_and_named() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("big.toml");
        fs::write(&path, vec![b'#'; 1 << 20]).unwrap();
        assert_eq!(read_text(&path).unwrap().len(), 1 << 20);
        fs::write(&path, vec![b'#'; (1 << 20) + 1]).unwrap();
        let problem = read_text(&path).unwrap_err();
        assert!(problem.cause.contains("larger than 1 MiB"), "{problem}");
        assert_eq!(problem.place.unwrap().source, path.to_str().unwrap());
    }

    #[test]
    fn a_missing_file_suggests_its_neighbour() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["tough.toml", "tough.rhai", "easy.toml.txt"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        let fix = |name| read_text(&folder.path().join(name)).unwrap_err().fix.unwrap();
        assert_eq!(fix("tuogh.toml"), "Did you mean `tough.toml`?");
        assert_eq!(fix("easy.toml"), "Did you mean `easy.toml.txt`?");
        assert_eq!(fix("fair.toml"), "Check its name and folder.");
        assert!(fix("rules/tough.toml").contains("rules` was not found"));
    }

    #[test]
    fn only_ordinary_files_are_opened() {
        let folder = tempfile::tempdir().unwrap();
        assert!(read_text(folder.path()).unwrap_err().cause.contains("a folder"));
        #[cfg(unix)]
        {
            let path = folder.path().join("socket");
            let _listener = std::os::unix::net::UnixListener::bind(&path).unwrap();
            assert!(read_text(&path).unwrap_err().cause.contains("a pipe or a device"));
        }
    }
}
