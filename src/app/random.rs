//! Unguessable values.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

/// Text that is safe in a URL.
pub(super) fn random_text<const BYTES: usize>() -> String {
    BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; BYTES]>())
}
