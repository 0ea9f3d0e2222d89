//! The key at which a page ends, as opaque text. A client may send back anything at all.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use chrono::Datelike;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::matchplay::Time;

/// What a list is ordered by, or a part of that.
pub(crate) trait PageKey: Serialize + DeserializeOwned {
    /// Whether a row could have it. PostgreSQL refuses some values that can be written, and sorts others oddly.
    fn is_possible(&self) -> bool {
        true
    }
}

pub(crate) fn write(key: &impl Serialize) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(serde_json::to_vec(key).expect("keys are plain values"))
}

pub(crate) fn read<K: PageKey>(cursor: &str) -> Option<K> {
    serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(cursor).ok()?).ok().filter(K::is_possible)
}

/// A number kept as its bits, since text would round it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ExactFloat(u64);

impl ExactFloat {
    pub fn new(number: f64) -> ExactFloat {
        ExactFloat(number.to_bits())
    }

    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl PageKey for bool {}
impl PageKey for i32 {}
impl PageKey for u32 {}
impl PageKey for Uuid {}

impl PageKey for ExactFloat {
    fn is_possible(&self) -> bool {
        self.get().is_finite()
    }
}

impl PageKey for String {
    fn is_possible(&self) -> bool {
        !self.contains('\0')
    }
}

impl PageKey for Time {
    fn is_possible(&self) -> bool {
        (0..=9999).contains(&self.year())
    }
}

impl<A: PageKey, B: PageKey> PageKey for (A, B) {
    fn is_possible(&self) -> bool {
        self.0.is_possible() && self.1.is_possible()
    }
}

impl<A: PageKey, B: PageKey, C: PageKey> PageKey for (A, B, C) {
    fn is_possible(&self) -> bool {
        self.0.is_possible() && self.1.is_possible() && self.2.is_possible()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_number_comes_back_to_the_last_bit() {
        let rating = 1500.0_f64.next_up();
        assert_eq!(read::<ExactFloat>(&write(&ExactFloat::new(rating))).map(ExactFloat::get), Some(rating));
    }

    #[test]
    fn a_key_with_an_impossible_part_is_refused() {
        let is_read = |key| read::<(Time, String, ExactFloat)>(&write(&key)).is_some();
        let time = "2026-01-01T00:00:00Z";
        assert!(is_read(json!([time, "ása", 0])));
        assert!(!is_read(json!(["-9999-01-01T00:00:00Z", "ása", 0])));
        assert!(!is_read(json!([time, "á\0sa", 0])));
        assert!(!is_read(json!([time, "ása", f64::NAN.to_bits()])));
    }
}
