//! `kotra restore`: fills an empty database from a backup.
//!
//! Only a `pg_restore` as new as the `pg_dump` that made a backup can read it, and one that is newer than the
//! server says things that the server refuses. So the newest writes a script, which is fitted to the server on
//! its way to `psql`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};

use super::database::{Programs, Target};
use crate::postgres;
use crate::store::schema;

/// The first version of PostgreSQL that has `transaction_timeout`.
const TRANSACTION_TIMEOUT_SINCE: u32 = 17;

pub(super) fn run(target: &Target, path: &Path) -> anyhow::Result<()> {
    let backup = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let programs = super::executor::block_on(async {
        let (mut connection, programs) = target.connect_for_programs().await?;
        schema::require_utf8(&mut connection).await?;
        let in_use = schema::exists(&mut connection).await?;
        ensure!(!in_use, "this database already holds Kotra's tables; restore into a new database or data folder");
        Ok(programs)
    })?;
    load(backup, &programs)?;
    println!("Restored {}.", path.display());
    Ok(())
}

fn load(backup: File, programs: &Programs) -> anyhow::Result<()> {
    let mut pg_restore = Command::new(postgres::program("pg_restore")?);
    // The script ends with COMMIT only if the whole backup was read. Only an extension's owner may comment on it.
    pg_restore.args(["--file=-", "--single-transaction", "--no-owner", "--no-privileges", "--no-comments"]);
    let mut psql = programs.command(&postgres::program("psql")?);
    // An error's context would quote the row, secrets and all.
    psql.args(["--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse", "--file=-"]);

    let mut reader = pg_restore.stdin(backup).stdout(Stdio::piped()).spawn()?;
    let mut loader = psql.stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?;
    let script = BufReader::new(reader.stdout.take().expect("it was piped"));
    let relayed = relay(script, loader.stdin.take().expect("it was piped"), programs.server_version);
    let (read, loaded) = (reader.wait()?, loader.wait()?);
    // A reader that is killed by a broken pipe has no exit code, and is not the cause.
    ensure!(read.code().is_none_or(|code| code == 0), "pg_restore failed, so nothing was restored");
    ensure!(loaded.success() && read.success(), "psql failed, so nothing was restored");
    Ok(relayed?)
}

/// Fits the statements that come before the first row of data. The rest is players' text, and passes untouched.
fn relay(mut script: impl BufRead, mut psql: impl Write, server_version: u32) -> io::Result<()> {
    let mut line = Vec::new();
    while !line.starts_with(b"COPY ") {
        line.clear();
        if script.read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if line.starts_with(b"CREATE EXTENSION ") {
            psql.write_all(if_possible(&String::from_utf8_lossy(&line)).as_bytes())?;
        } else if server_version >= TRANSACTION_TIMEOUT_SINCE || !line.starts_with(b"SET transaction_timeout ") {
            psql.write_all(&line)?;
        }
    }
    io::copy(&mut script, &mut psql).map(drop)
}

/// Kotra needs no extension, so one that this server lacks or keeps for superusers costs only a warning.
fn if_possible(create_extension: &str) -> String {
    format!(
        "DO $kotra$ BEGIN {create_extension}
        EXCEPTION WHEN insufficient_privilege OR undefined_file OR feature_not_supported THEN
            RAISE WARNING 'left out an extension: %', SQLERRM;
        END $kotra$;\n"
    )
}

#[cfg(test)]
mod tests {
    use super::relay;

    #[test]
    fn a_setting_is_dropped_only_for_a_server_that_lacks_it_and_never_from_data() {
        let (setting, data) = ("SET transaction_timeout = 0;\n", "COPY t FROM stdin;\nSET transaction_timeout = 1\n");
        let script = format!("{setting}{data}");
        for (server_version, expected) in [(15, data), (16, data), (17, &script)] {
            let mut sent = Vec::new();
            relay(script.as_bytes(), &mut sent, server_version).unwrap();
            assert_eq!(String::from_utf8(sent).unwrap(), expected);
        }
    }
}
