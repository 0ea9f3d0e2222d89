//! Hashes and checks passwords, off the threads that serve requests.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};

use crate::app::Context;
use crate::domain::Denial;
use crate::runtime::{Error, Result};

pub(super) async fn hash(context: &Context, password: Option<String>) -> Result<Option<String>> {
    let Some(password) = password else { return Ok(None) };
    if !(8..=1024).contains(&password.chars().count()) {
        return Err(Denial::invalid("password", "must have 8 to 1,024 characters").into());
    }
    let hash = move || Argon2::default().hash_password(password.as_bytes()).map(|hash| hash.to_string());
    context.password_compute.run(hash).await?.map(Some).map_err(Error::internal)
}

pub(super) async fn verify(context: &Context, password: String, hash: Option<&str>) -> Result<bool> {
    let Some(hash) = hash.map(str::to_owned) else { return Ok(false) };
    let matches = move |hash: PasswordHash| Argon2::default().verify_password(password.as_bytes(), &hash).is_ok();
    context.password_compute.run(move || PasswordHash::new(&hash).is_ok_and(matches)).await
}
