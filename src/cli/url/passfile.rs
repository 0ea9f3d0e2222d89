//! libpq's password file. sqlx has a reader, but it logs any line that it cannot read, password and all.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use sqlx::postgres::PgConnectOptions;

#[derive(Default)]
pub(super) struct Passfile(String);

impl Passfile {
    /// A file that is missing is empty, and so is one that other users may read.
    pub fn read(path: &Path, warnings: &mut Vec<String>) -> Passfile {
        if path.metadata().is_ok_and(|file| file.permissions().mode() & 0o077 != 0) {
            warnings.push(format!("{} is ignored, since other users may read it: run `chmod 600`", path.display()));
            return Passfile::default();
        }
        Passfile(fs::read_to_string(path).unwrap_or_default())
    }

    /// From the first line of `host:port:database:user:password` that fits.
    pub fn password_for(&self, host: &PgConnectOptions) -> Option<String> {
        let (name, user) = (host.get_host(), host.get_username());
        let (port, database) = (host.get_port().to_string(), host.get_database().unwrap_or(user));
        let fits = |field: &str, value: &str| field == "*" || field == value;
        self.0.lines().filter(|line| !line.starts_with('#')).find_map(|line| {
            let fields = fields(line);
            let [its_host, its_port, its_database, its_user, password @ ..] = fields.as_slice() else { return None };
            let is_host = fits(its_host, name) || (its_host == "localhost" && name.starts_with('/'));
            let is_login = fits(its_port, &port) && fits(its_database, database) && fits(its_user, user);
            (is_host && is_login && !password.is_empty()).then(|| password.join(":"))
        })
    }
}

/// A backslash makes the next character plain.
fn fields(line: &str) -> Vec<String> {
    let (mut fields, mut field, mut characters) = (Vec::new(), String::new(), line.chars());
    while let Some(character) = characters.next() {
        match character {
            ':' => fields.push(std::mem::take(&mut field)),
            '\\' => field.push(characters.next().unwrap_or('\\')),
            _ => field.push(character),
        }
    }
    fields.push(field);
    fields
}
