//! Runs async work from a command, which is not async itself.

pub(super) fn block_on<T>(work: impl Future<Output = T>) -> T {
    let system = actix_web::rt::System::new();
    // Unfinished tasks are dropped with the system, and sqlx's listener panics if that is outside a runtime.
    let runtime = system.runtime().tokio_runtime().handle().clone();
    let _inside = runtime.enter();
    let outcome = system.block_on(work);
    drop(system);
    outcome
}
