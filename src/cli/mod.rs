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
mod services;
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
    match dispatch(cli.command.unwrap_or(Command::Serve(cli.serve))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("kotra: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Serve(flags) => serve::run(*flags),
        Command::Openapi(_) => Ok(std::io::stdout().write_all(crate::http::openapi_document().as_bytes())?),
        Command::Migrate(flags) => block_on(migrate(&Target::create(&flags)?)),
        Command::Distribute(flags) => block_on(distribute(&Target::existing(&flags)?)),
        Command::Verify(flags) => inspect::verify(&Target::existing(&flags)?),
        Command::Rebuild(flags) => inspect::rebuild(&Target::existing(&flags)?),
        Command::Compact(flags) => compact::run(&Target::existing(&flags)?),
        Command::Import(flags) => import::run(&Target::existing(&flags.database)?, flags),
        Command::SendTest { to, mail } => services::send_test(&mail, &to),
        Command::Backup { file, database } => backup::run(&Target::existing(&database)?, &file),
        Command::Restore { file, database } => restore::run(&Target::create(&database)?, &file),
    }
}

async fn migrate(target: &Target) -> anyhow::Result<()> {
    schema::migrate(&mut target.connect().await?).await?;
    println!("The schema is up to date.");
    Ok(())
}

async fn distribute(target: &Target) -> anyhow::Result<()> {
    migrate(target).await?;
    citus::distribute(&mut target.connect().await?).await?;
    println!("The tables are sharded by match.");
    Ok(())
}
