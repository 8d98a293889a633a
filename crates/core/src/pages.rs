#![expect(unsafe_code, reason = "neither an allocator nor advice on pages can be written without it")]

use std::alloc::Layout;
use std::ptr::NonNull;

use allocator_api2::alloc::{AllocError, Allocator, Global};

/// The usual allocator, which on Linux also asks for huge pages under large blocks.
///
/// With small pages, a large table costs a page fault for every 4 KiB, and nearly every look-up misses the
/// processor's cache of pages as well as that of data.
#[derive(Clone, Copy, Debug, Default)]
pub struct HugePages;

impl HugePages {
    #[cfg(target_os = "linux")]
    pub(crate) fn advise(block: *mut u8, bytes: usize) {
        if bytes >= 4 << 20 {
            let lead = block.addr() % rustix::param::page_size();
            // SAFETY: this advice changes no page's contents or permissions.
            _ = unsafe {
                rustix::mm::madvise(block.wrapping_sub(lead).cast(), lead + bytes, rustix::mm::Advice::LinuxHugepage)
            };
        }
    }

    #[cfg(not(target_os = "linux"))]
    pub(crate) fn advise(_: *mut u8, _: usize) {}
}

// SAFETY: every block comes from the global allocator and goes back to it.
unsafe impl Allocator for HugePages {
    #[inline]
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        Global.allocate(layout).inspect(|block| Self::advise(block.as_ptr().cast(), layout.size()))
    }

    #[inline]
    unsafe fn deallocate(&self, block: NonNull<u8>, layout: Layout) {
        // SAFETY: the caller promises that the block came from `allocate` with this layout.
        unsafe { Global.deallocate(block, layout) }
    }
}
