//! Shows how far a walk over every match has got, if standard error is a terminal.

use indicatif::{ProgressBar, ProgressStyle};

pub(super) struct Progress(ProgressBar);

impl Progress {
    pub fn new() -> Progress {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} matches, {eta} left");
        Progress(ProgressBar::no_length().with_style(style.expect("the template is well formed")))
    }

    pub fn show(&self, done: u64, total: u64) {
        self.0.set_length(total);
        self.0.set_position(done);
    }

    /// Prints to standard output, above the bar.
    pub fn print(&self, line: &str) {
        self.0.suspend(|| println!("{line}"));
    }

    pub fn finish(self) {
        self.0.finish_and_clear();
    }
}
