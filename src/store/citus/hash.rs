//! The hash by which Citus picks a match's shard.

use uuid::Uuid;

/// PostgreSQL's `uuid_hash` on a little-endian machine: Bob Jenkins's lookup3 of the 16 bytes, with PostgreSQL's seed.
pub(super) fn uuid_hash(id: Uuid) -> i32 {
    const SEED: u32 = 0x9e37_79b9 + 16 + 3_923_095;
    let word = |index: usize| u32::from_le_bytes(id.as_bytes().as_chunks().0[index]);
    let mut state = [0, 1, 2].map(|index| SEED.wrapping_add(word(index)));
    for (step, rotation) in [4, 6, 8, 16, 19, 4].into_iter().enumerate() {
        let [this, next, last] = [0, 1, 2].map(|offset| (step + offset) % 3);
        state[this] = state[this].wrapping_sub(state[last]) ^ state[last].rotate_left(rotation);
        state[last] = state[last].wrapping_add(state[next]);
    }
    state[0] = state[0].wrapping_add(word(3));
    for (step, rotation) in [14, 11, 25, 16, 4, 14, 24].into_iter().enumerate() {
        let [this, last] = [2, 1].map(|offset| (step + offset) % 3);
        state[this] = (state[this] ^ state[last]).wrapping_sub(state[last].rotate_left(rotation));
    }
    state[2].cast_signed()
}

#[cfg(test)]
mod tests {
    use uuid::{Uuid, uuid};

    use super::uuid_hash;

    #[test]
    fn it_gives_what_postgresql_15_gave() {
        let ids = [Uuid::nil(), uuid!("657e129b-2037-4dea-b7c1-33608261ab0c"), Uuid::max()];
        assert_eq!(ids.map(uuid_hash), [1_353_656_403, -2_063_112_915, -682_383_255]);
    }
}
