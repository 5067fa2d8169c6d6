/// The version of a dependency, as the `Cargo.lock` of the calling crate has it.
#[macro_export]
macro_rules! version_of {
    ($package:literal) => {
        $crate::quoted_after(
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.lock")),
            concat!("name = \"", $package, "\"\nversion = \""),
        )
    };
}

/// What follows `start`, up to a quotation mark. `str::find` cannot run at compile time.
pub const fn quoted_after(text: &'static str, start: &str) -> &'static str {
    let (bytes, start) = (text.as_bytes(), start.as_bytes());
    let (mut at, mut matched) = (0, 0);
    while matched < start.len() {
        if bytes[at] != b'\r' {
            matched = if bytes[at] == start[matched] { matched + 1 } else { 0 };
        }
        at += 1;
    }
    let mut end = at;
    while bytes[end] != b'"' {
        end += 1;
    }
    text.split_at(end).0.split_at(at).1
}
