//! Reads users' files, whatever saved them, without ever reading too much.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::Problem;
use crate::words::{nearest, quoted};

const TEXT_MIB: u64 = 1;

/// The text of a TOML file or a script, with `\n` at the end of its lines.
pub(crate) fn read_text(path: &Path) -> Result<String, Problem> {
    let bytes = read_bytes(path, TEXT_MIB, "a TOML file or script")?;
    decode(&bytes).ok_or_else(|| {
        Problem::new("this is not a text file")
            .at(path.display().to_string())
            .fix("Check the file's name, or save it again as plain text (UTF-8).")
    })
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
    read().map_err(|problem| problem.at(path.display().to_string()))
}

fn unreadable(path: &Path, error: &io::Error) -> Problem {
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

/// UTF-8, UTF-16 or Windows-1252 as text with `\n` line ends; `None` if the bytes are not text.
pub(super) fn decode(bytes: &[u8]) -> Option<String> {
    let text = match utf_16(bytes) {
        Some(encoding) => encoding.decode_without_bom_handling_and_without_replacement(bytes)?,
        None => str::from_utf8(bytes).map_or_else(|_| mend_utf_8(bytes).into(), Cow::Borrowed),
    };
    (!text.contains('\0')).then(|| plain_lines(&text).into_owned())
}

/// Without a byte-order mark or the end-of-file mark of DOS, and with `\n` for CRLF and CR.
pub(super) fn plain_lines(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    if !text.contains('\r') {
        return text.into();
    }
    // CR CR LF is what a CRLF becomes when a Windows program writes it as text.
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into()
}

/// UTF-16 is known by its mark, or else by the zero byte in each Latin letter.
fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(4096)];
    let zeros = |first| start.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    match bytes {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if zeros(1) > start.len() / 8 + zeros(0) => Some(UTF_16LE),
        _ if zeros(0) > start.len() / 8 + zeros(1) => Some(UTF_16BE),
        _ => None,
    }
}

/// Takes each byte that is not UTF-8 as Windows-1252, which also suits a file pasted from both.
fn mend_utf_8(bytes: &[u8]) -> String {
    let every_byte: Vec<u8> = (0..=u8::MAX).collect();
    let letters: Vec<char> = WINDOWS_1252.decode_without_bom_handling(&every_byte).0.chars().collect();
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| letters[usize::from(byte)]));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "name = \"Café – 2\"\r\n";
        let marked = format!("\u{feff}{text}");
        let mut files = vec![text.into(), marked.clone().into(), WINDOWS_1252.encode(text).0.into_owned()];
        for text in [text, &marked] {
            files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        for bytes in files {
            assert_eq!(decode(&bytes).as_deref(), Some("name = \"Café – 2\"\n"), "{bytes:?}");
        }
        assert_eq!(decode(b"\xc3\xa9 \xe9\r").as_deref(), Some("é é\n"));
        assert_eq!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), None);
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
        assert_eq!(problem.place.as_deref(), path.to_str());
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
