//! Dice by commitment and reveal.

use std::fmt;

use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

use crate::rules::{BySide, Dice};

/// The random bytes from which all of a match's dice follow. It never prints itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Secret([u8; 32]);

impl Secret {
    /// Wraps bytes that the caller drew from a secure source.
    pub const fn new(bytes: [u8; 32]) -> Secret {
        Secret(bytes)
    }

    /// The bytes, to be stored, and shown once the match is over.
    pub const fn reveal(&self) -> &[u8; 32] {
        &self.0
    }

    /// The SHA-256 of the secret, shown from the start.
    pub fn commitment(&self) -> [u8; 32] {
        Sha256::digest(self.0).into()
    }

    /// The dice of throw number `draw`, given the entropy each side had added by then.
    pub fn dice(&self, draw: u32, entropy: BySide<&str>) -> Dice {
        let first_block = self.sign(format!("{draw}:{}:{}", entropy.white, entropy.black).as_bytes());
        // Bytes from 252 up are skipped, as they would favour the low faces.
        let mut faces = std::iter::successors(Some(first_block), |block| Some(self.sign(block)))
            .flatten()
            .filter(|&byte| byte < 252)
            .map(|byte| byte % 6 + 1);
        let mut face = || faces.next().expect("the blocks never end");
        Dice::new(face(), face()).expect("a remainder of six, plus one, is a face")
    }

    /// HMAC-SHA256 under this secret.
    pub(crate) fn sign(&self, message: &[u8]) -> [u8; 32] {
        let mac = Hmac::<Sha256>::new_from_slice(&self.0).expect("HMAC takes a key of any length");
        mac.chain_update(message).finalize().into_bytes().into()
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}
