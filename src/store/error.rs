//! How the database fails.

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// The SQLSTATEs, or their classes, after which the same statement may well work.
const PASSING: [&str; 9] = [
    "08",    // a lost connection
    "25006", // a standby
    "25P03", // idle in a transaction for too long
    "25P04", // a transaction took too long
    "40",    // a deadlock
    "42501", // a right that has been taken away
    "53",    // a full disk, or too many connections
    "57",    // a shutdown, or a statement took too long
    "58",    // a failing disk
];

const LOCK_TOOK_TOO_LONG: &str = "55P03";

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// Trying again later may work.
    #[error("the database is unavailable: {0}")]
    Unavailable(String),
    /// As [`Error::Unavailable`], except that the work is known not to have been saved.
    #[error("the database is unavailable: {0}")]
    Locked(String),
    /// What one row holds is damaged. Work on other rows can go on.
    #[error("stored data cannot be read: {0}")]
    Unreadable(String),
    /// The data is sound, and a later version of Kotra reads it.
    #[error("{0} was stored by a newer version of Kotra")]
    NewerFormat(String),
    /// A statement is wrong, or its columns are not those that Kotra reads it as.
    #[error("{0}")]
    Sql(sqlx::Error),
}

impl Error {
    pub fn silent() -> Error {
        Error::Unavailable("it did not answer in time".to_owned())
    }

    pub(super) fn is_unique_violation(&self) -> bool {
        matches!(self, Error::Sql(sqlx::Error::Database(cause)) if cause.is_unique_violation())
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Error {
        let is_passing = |code: &str| PASSING.iter().any(|class| code.starts_with(class));
        match &error {
            sqlx::Error::Database(cause) if cause.code().is_some_and(|code| code == LOCK_TOOK_TOO_LONG) => {
                Error::Locked(error.to_string())
            }
            sqlx::Error::Database(cause) if cause.code().is_some_and(|code| is_passing(&code)) => {
                Error::Unavailable(error.to_string())
            }
            sqlx::Error::Io(_) | sqlx::Error::Tls(_) | sqlx::Error::Protocol(_) => {
                Error::Unavailable(error.to_string())
            }
            _ => Error::Sql(error),
        }
    }
}
