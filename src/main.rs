//! The `sheetwright` program.

/// Typesetting makes a great many small allocations, on every core.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // Freed memory goes back to the system within 20 ms, in any amount, so that exporting adds little to the peak.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 20);
    mimalloc::option_set(mimalloc::sys::mi_option_allow_thp, 1);
    sheetwright::cli::run()
}
