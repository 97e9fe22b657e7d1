//! A transposition table that grows up to a limit, and then forgets what was cheapest to find.

const WAYS: usize = 4;
const FIRST_BUCKETS: usize = 1 << 8;

/// What is known about one situation.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry<T> {
    key: u64,
    /// The positions read for it so far. Zero marks a free place.
    pub work: u32,
    pub facts: T,
}

pub(super) struct Table<T> {
    /// A power of two of them.
    buckets: Vec<[Entry<T>; WAYS]>,
    entries: usize,
    most_bytes: usize,
}

impl<T: Copy + Default> Table<T> {
    pub fn new(most_bytes: usize) -> Table<T> {
        Table { buckets: vec![Default::default(); FIRST_BUCKETS], entries: 0, most_bytes }
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry<T>> {
        self.buckets[self.place(key)].iter().find(|entry| entry.key == key).copied()
    }

    pub fn put(&mut self, key: u64, work: u32, facts: T) {
        let is_crowded = 2 * self.entries > WAYS * self.buckets.len();
        if is_crowded && 2 * size_of_val(self.buckets.as_slice()) <= self.most_bytes {
            self.grow();
        }
        let place = self.place(key);
        let worth = |entry: &&mut Entry<T>| (entry.key != key, entry.work);
        let entry = self.buckets[place].iter_mut().min_by_key(worth).expect("a bucket has ways");
        self.entries += usize::from(entry.work == 0);
        *entry = Entry { key, work: work.max(1), facts };
    }

    #[inline]
    fn place(&self, key: u64) -> usize {
        key as usize & (self.buckets.len() - 1)
    }

    fn grow(&mut self) {
        let old = self.buckets.len();
        self.buckets.extend_from_within(..);
        for (place, bucket) in self.buckets.iter_mut().enumerate() {
            let is_misplaced = |entry: &&mut Entry<T>| entry.key as usize & old != place & old;
            bucket.iter_mut().filter(is_misplaced).for_each(|entry| *entry = Entry::default());
        }
    }
}
