//! The process's limit on open files.

/// Each stream is an open file, and the usual soft limit is 1,024 of them, or 256 on macOS.
///
/// macOS calls its hard limit unlimited but refuses that as the soft one, so the most that the kernel gives is taken.
pub(super) fn allow_many_connections() {
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files, which bounds the number of streams");
    }
}
