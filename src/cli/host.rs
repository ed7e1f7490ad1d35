//! What the command line is given: the games, its arguments, and standard output.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};

use crate::config::catalog::Catalog;
use crate::error::{Error, Result};
use crate::output::terminal::spelt_out;

pub(crate) struct Host {
    pub(crate) catalog: &'static Catalog,
    /// After the program's name.
    pub(crate) arguments: Vec<OsString>,
    /// Opens standard output: as it is, and with colour only where that is wanted.
    pub(crate) raw_output: fn() -> Box<dyn Write>,
    pub(crate) styled_output: fn() -> Box<dyn Write>,
}

impl Host {
    pub(crate) fn of_process(catalog: &'static Catalog) -> Self {
        Self {
            catalog,
            arguments: std::env::args_os().skip(1).collect(),
            raw_output: || Box::new(io::stdout().lock()),
            styled_output: || Box::new(anstream::stdout().lock()),
        }
    }

    /// Writes text that may be coloured.
    pub(super) fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        print_to((self.styled_output)(), write)
    }

    /// Writes data: byte for byte to a file or a pipe, but with nothing that a terminal would obey.
    pub(super) fn print_raw(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        if !io::stdout().is_terminal() {
            return print_to((self.raw_output)(), write);
        }
        print_to((self.raw_output)(), |out| {
            let mut data = Vec::new();
            write(&mut data)?;
            out.write_all(spelt_out(&String::from_utf8_lossy(&data)).as_bytes())
        })
    }
}

/// A closed pipe is no failure.
fn print_to(stream: Box<dyn Write>, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = io::BufWriter::new(stream);
    match write(&mut out).and_then(|()| out.flush()) {
        Err(source) if source.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Io { action: "write to", path: "standard output".into(), source })
        }
        _ => Ok(()),
    }
}
