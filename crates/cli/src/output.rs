//! Standard output that reports every failure. Rust's own passes over a closed or read-only one.

use std::io::{self, BufWriter, Write};

pub fn standard() -> io::Result<impl Write + Send> {
    Ok(BufWriter::with_capacity(1 << 16, open()?))
}

#[cfg(not(unix))]
fn open() -> io::Result<io::Stdout> {
    Ok(io::stdout())
}

#[cfg(unix)]
fn open() -> io::Result<std::fs::File> {
    use std::os::fd::AsFd;

    #[cfg(target_os = "linux")]
    if at_launch::was_closed() {
        return Err(io::Error::other("standard output is closed"));
    }
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

/// Before `main`, Rust points a closed standard output at `/dev/null`, so it must be looked at earlier.
#[cfg(target_os = "linux")]
mod at_launch {
    use std::sync::atomic::{AtomicBool, Ordering};

    static CLOSED: AtomicBool = AtomicBool::new(false);

    extern "C" fn look() {
        CLOSED.store(rustix::io::fcntl_getfd(rustix::stdio::stdout()).is_err(), Ordering::Relaxed);
    }

    // SAFETY: the loader calls the functions in this section. This one needs nothing of the runtime.
    #[expect(unsafe_code, reason = "there is no other way to run before the runtime")]
    #[unsafe(link_section = ".init_array")]
    #[used]
    static LOOK: extern "C" fn() = look;

    pub fn was_closed() -> bool {
        CLOSED.load(Ordering::Relaxed)
    }
}

/// A table with no borders.
pub fn table(header: &[&str]) -> comfy_table::Table {
    let mut table = comfy_table::Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header(header);
    for column in table.column_iter_mut() {
        column.set_padding((0, 1));
    }
    table
}
