//! The `kotra` program.

fn main() -> std::process::ExitCode {
    kotra::cli::run()
}
