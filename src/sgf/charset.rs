//! The encoding that a game declares.

use std::sync::LazyLock;

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8};
use regex::bytes::Regex;

/// `CA`, or else the end of the root node. The parser cannot do this search, because names that
/// come before `CA` may hold bytes that look like `\` or `]` until they are decoded.
static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)[\];(]\s*CA\s*\[\s*([\w.:-]+)\s*\]|[^\\]\]\s*[;()]").expect("a valid pattern")
});

/// The encoding of the game at the start of `game`: UTF-8 unless `CA` names another known one.
pub(super) fn declared(game: &[u8]) -> &'static Encoding {
    let label = DECLARATION.captures(game).and_then(|found| found.get(1));
    // A game whose `CA` could be read as bytes is not in UTF-16, whatever it says.
    label.and_then(|label| named(label.as_bytes())).map_or(UTF_8, Encoding::output_encoding)
}

fn named(label: &[u8]) -> Option<&'static Encoding> {
    // The names that Java and Windows programs write, which the Encoding Standard lacks.
    let spelling = String::from_utf8_lossy(label).to_lowercase().replace('_', "-");
    match spelling.as_str() {
        "euc-cn" | "cp936" | "ms936" => Some(GBK),
        "cp932" | "shiftjis" => Some(SHIFT_JIS),
        "cp949" | "ms949" | "uhc" => Some(EUC_KR),
        "cp950" | "ms950" => Some(BIG5),
        _ => Encoding::for_label(label).or_else(|| Encoding::for_label(spelling.as_bytes())),
    }
}
