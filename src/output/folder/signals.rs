//! Tidying up when the process is told to stop.

use signal_hook::consts::SIGINT;

use super::staging::abandon_files;

/// When a signal is about to end the process, does `first` and removes temporary files.
///
/// A signal that the process was started to ignore, as under `nohup`, stays ignored. Only the first call counts.
pub(crate) fn tidy_up_on_signals(first: impl Fn() + Clone + Send + 'static) {
    let die_of = move |signal| {
        first();
        abandon_files();
        // Dying of the signal, and not with an exit status, stops a shell's loop.
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    };
    // With no handler a signal still ends the process, and the next run removes what is left.
    #[cfg(target_os = "linux")]
    let _ = handle_hangup_and_termination(die_of.clone());
    let _ = ctrlc::try_set_handler(move || die_of(SIGINT));
}

/// Only Linux tells safe code whether these two are ignored, or are handled already.
#[cfg(target_os = "linux")]
fn handle_hangup_and_termination(handler: impl Fn(i32) + Send + 'static) -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM};

    let status = std::fs::read_to_string("/proc/self/status")?;
    let masks =
        status.lines().filter_map(|line| line.strip_prefix("SigIgn:").or(line.strip_prefix("SigCgt:")));
    let taken = masks.fold(0, |all, mask| all | u128::from_str_radix(mask.trim(), 16).unwrap_or(u128::MAX));
    let free = [SIGHUP, SIGTERM].into_iter().filter(|signal| taken >> (signal - 1) & 1 == 0);
    let mut signals = signal_hook::iterator::Signals::new(free)?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(handler)).map(drop)
}
