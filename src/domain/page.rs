//! A page of any list.

/// Some items, and the key of the last if more follow.
pub(crate) struct Page<T, K> {
    pub items: Vec<T>,
    pub next: Option<K>,
}

impl<T, K> Page<T, K> {
    /// Cuts a page from up to `limit + 1` items; the extra one only shows that more follow.
    pub fn cut(mut items: Vec<T>, limit: usize, key: impl FnOnce(&T) -> K) -> Page<T, K> {
        let more_follow = items.len() > limit;
        items.truncate(limit);
        Page { next: items.last().filter(|_| more_follow).map(key), items }
    }
}

impl<T> Page<T, ()> {
    /// A list that is never long enough to need a second page.
    pub fn whole(items: Vec<T>) -> Self {
        Page { items, next: None }
    }
}
