//! Counts allocations. A locked instruction would cost as much as a small allocation does, so
//! each of the first threads has a tally of its own, and only the later ones share the last.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

const SHARED: usize = 256;

#[repr(align(128))]
struct Tally([AtomicU64; 2]);

static TALLIES: [Tally; SHARED + 1] = [const { Tally([AtomicU64::new(0), AtomicU64::new(0)]) }; SHARED + 1];
static THREADS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static OWN: Cell<usize> = const { Cell::new(usize::MAX) };
}

#[inline]
fn count(bytes: usize) {
    if OWN.get() == usize::MAX {
        OWN.set(THREADS.fetch_add(1, Relaxed).min(SHARED));
    }
    let own = OWN.get();
    for (total, more) in TALLIES[own].0.iter().zip([bytes as u64, 1]) {
        if own == SHARED {
            total.fetch_add(more, Relaxed);
        } else {
            total.store(total.load(Relaxed) + more, Relaxed);
        }
    }
}

/// The bytes and the allocations so far.
pub(crate) fn totals() -> (u64, u64) {
    let sum = |i: usize| TALLIES.iter().take(THREADS.load(Relaxed)).map(|tally| tally.0[i].load(Relaxed)).sum();
    (sum(0), sum(1))
}

/// The system's allocator, counted.
pub struct Counting;

// SAFETY: every call is passed on to System unchanged.
unsafe impl GlobalAlloc for Counting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size());
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size());
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size);
        unsafe { System.realloc(block, layout, size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
