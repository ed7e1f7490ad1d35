//! `towerlab serve`.

use anstyle::AnsiColor;

use super::host::Host;
use super::options::{RULES_HELP, threads};
use super::progress::say;
use crate::error::Result;
use crate::web::server::Server;

/// Can I change a number and watch what happens?
///
/// Serves a workbench to your own browser, until Ctrl-C. Nobody else can reach it, and it writes no file.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  towerlab serve --open\n  towerlab serve my-deck/rules.toml --open")]
pub(super) struct Args {
    #[arg(help = RULES_HELP)]
    rules: Option<String>,
    /// Open the page in your browser
    #[arg(long)]
    open: bool,
    /// 0 takes any free port. Your browser keeps your work apart for each port
    #[arg(long, value_name = "N", default_value_t = 8697)]
    port: u16,
    /// Threads to play on, which never changes a result [default: all cores]
    #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    threads: Option<usize>,
}

impl Args {
    pub(super) fn run(self, host: &Host) -> Result<()> {
        let server = Server::bind(host.catalog, self.rules.as_deref(), self.port, self.threads)?;
        let address = server.address();
        say("serving", AnsiColor::Green, "Open this address in your browser. Ctrl-C stops the workbench.");
        host.print(|out| writeln!(out, "{address}"))?;
        if let Some(Err(error)) = self.open.then(|| open::that_detached(&address)) {
            say("note", AnsiColor::Cyan, &format!("No browser would open it ({error})."));
        }
        server.run()
    }
}
