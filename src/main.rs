//! The `towerlab` command.

fn main() -> std::process::ExitCode {
    towerlab::run_command_line()
}
