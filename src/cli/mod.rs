//! Flags, configuration and wiring.

mod backup;
mod compact;
mod database;
mod executor;
mod flags;
mod import;
mod inspect;
mod open_files;
mod progress;
mod restore;
mod serve;
mod url;

use std::io::Write;
use std::process::ExitCode;

use self::database::Target;
use self::executor::block_on;
use self::flags::{Cli, Command};
use crate::store::{citus, schema};

/// Runs the command line.
pub fn run() -> ExitCode {
    let cli = Cli::read();
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(flags) => serve::run(*flags),
        Command::Openapi { .. } => {
            std::io::stdout().write_all(crate::http::openapi_document().as_bytes()).map_err(Into::into)
        }
        Command::Migrate(flags) => Target::create(&flags).and_then(|target| migrate(&target, false)),
        Command::Distribute(flags) => Target::existing(&flags).and_then(|target| migrate(&target, true)),
        Command::Verify(flags) => Target::existing(&flags).and_then(|target| inspect::run(&target, false)),
        Command::Rebuild(flags) => Target::existing(&flags).and_then(|target| inspect::run(&target, true)),
        Command::Compact(flags) => Target::existing(&flags).and_then(|target| compact::run(&target)),
        Command::Import(flags) => Target::existing(&flags.database).and_then(|target| import::run(&target, flags)),
        Command::Backup { file, database } => {
            Target::existing(&database).and_then(|target| backup::run(&target, &file))
        }
        Command::Restore { file, database } => {
            Target::create(&database).and_then(|target| restore::run(&target, &file))
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("kotra: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn migrate(target: &Target, distribute: bool) -> anyhow::Result<()> {
    block_on(async {
        let mut connection = target.connect().await?;
        schema::migrate(&mut connection).await?;
        println!("The schema is up to date.");
        if distribute {
            citus::distribute(&mut connection).await?;
            println!("The tables are sharded by match.");
        }
        Ok(())
    })
}
