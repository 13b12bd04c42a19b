//! Text as editors and spreadsheets save it.

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Cursor, Read};

/// How much of a file is looked at to learn its habits.
pub const HEAD_BYTES: u64 = 1 << 16;

/// The same text without a byte-order mark, with UTF-16 turned into UTF-8, and with a line feed in each line's end.
/// Other bytes pass unchanged.
pub fn decoded<'a>(mut source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let start = head(&mut source)?;
    // Without a mark, UTF-16 shows by the zero half of its first character.
    let mark: &[u8] = match start[..] {
        [1..=255, 0, ..] => &[0xff, 0xfe],
        [0, 1..=255, ..] => &[0xfe, 0xff],
        _ => &[],
    };
    let marked = Cursor::new([mark, &start].concat()).chain(source);
    let mut text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(marked);
    let start = head(&mut text)?;
    let has_only_returns = start.contains(&b'\r') && !start.contains(&b'\n');
    let text = Cursor::new(start).chain(text);
    Ok(if has_only_returns { Box::new(ReturnsAsFeeds(text)) } else { Box::new(text) })
}

pub fn head(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(HEAD_BYTES).read_to_end(&mut bytes).map(|_| bytes)
}

struct ReturnsAsFeeds<R>(R);

impl<R: Read> Read for ReturnsAsFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        buffer[..count].iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        Ok(count)
    }
}
