//! The web board's files, embedded in the binary.

pub(super) fn register(_config: &mut actix_web::web::ServiceConfig) {}
