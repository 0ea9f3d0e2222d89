//! All SQL, the stored shapes, and the private PostgreSQL.

pub mod private;
