//! Memory for the transformed weights, which are megabytes and are all read in every evaluation.

use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// Zeroed room for a fixed number of values, in huge pages where the system gives them. Faulting
/// in small pages would take most of the time of loading a net.
pub struct Arena<T> {
    memory: MmapMut,
    /// In bytes.
    used: usize,
    values: PhantomData<T>,
}

impl<T: Pod> Arena<T> {
    pub fn new(capacity: usize) -> Self {
        let length = capacity * size_of::<T>();
        let memory = MmapMut::map_anon(length + HUGE_PAGE).expect("out of memory");
        let start = memory.as_ptr().align_offset(HUGE_PAGE);
        #[cfg(target_os = "linux")]
        let _is_only_a_hint = memory.advise_range(memmap2::Advice::HugePage, start, length);
        Arena { memory, used: start, values: PhantomData }
    }

    /// Room for `count` values, and the place at which [`get`](Self::get) finds them.
    pub fn allocate(&mut self, count: usize) -> (&mut [T], Range<usize>) {
        let place = self.used..self.used + count * size_of::<T>();
        self.used = place.end;
        (cast_slice_mut(&mut self.memory[place.clone()]), place)
    }

    pub fn get(&self, place: &Range<usize>) -> &[T] {
        cast_slice(&self.memory[place.clone()])
    }
}
