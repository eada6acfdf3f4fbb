//! Oodle streams. They have no checksum, so decoding one proves nothing about it.

use crate::error::{Error, ErrorKind, Result};

const BLOCK: usize = 0x4_0000;
/// A block that is stored and restarts the decoder. The codec's number follows.
const STORED: u8 = 0xCC;
pub(crate) const KRAKEN: u8 = 0x06;
pub(crate) const MERMAID: u8 = 0x0A;

/// A stream of stored blocks, which needs no compressor.
pub(crate) fn store(data: &[u8], codec: u8) -> Vec<u8> {
    let header = [STORED, codec];
    data.chunks(BLOCK).flat_map(|block| [&header[..], block]).collect::<Vec<_>>().concat()
}

/// Appends exactly `size` bytes.
pub(crate) fn decompress(input: &[u8], size: usize, output: &mut Vec<u8>) -> Result<()> {
    let blocks = size.div_ceil(BLOCK);
    let is_stored = |block: &[u8]| block[0] & 0x7F == STORED & 0x7F;
    if input.len() == size + 2 * blocks && input.chunks(BLOCK + 2).all(is_stored) {
        input.chunks(BLOCK + 2).for_each(|block| output.extend_from_slice(&block[2..]));
        return Ok(());
    }
    // Even a block of one repeated byte takes more than this.
    if input.len() < 3 * blocks {
        return Err(damaged("it is far too short for its declared size"));
    }
    let unpacked = extract(input, size)?;
    if output.is_empty() {
        *output = unpacked;
    } else {
        output.extend(unpacked);
    }
    Ok(())
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Malformed, format!("the Oodle stream is damaged: {cause}"))
}

/// The decoder panics on some damaged streams. The process's panic hook still runs.
#[cfg(feature = "oodle")]
fn extract(input: &[u8], size: usize) -> Result<Vec<u8>> {
    // Zeroed memory costs nothing until it is touched, but failing to get it would abort.
    if Vec::<u8>::new().try_reserve_exact(size).is_err() {
        return Err(Error::new(
            ErrorKind::Limit,
            format!("there is not enough memory for the declared size of {size} bytes"),
        ));
    }
    let outcome = std::panic::catch_unwind(|| {
        let mut output = vec![0; size];
        oozextract::Extractor::new().read_from_slice(input, &mut output).map(|written| (written, output)).ok()
    });
    match outcome {
        Ok(Some((written, output))) if written == size => Ok(output),
        Ok(Some((written, _))) => Err(crate::wire::inflating::wrong_size(size, written)),
        Ok(None) | Err(_) => Err(damaged("it does not decode to its declared size")),
    }
}

#[cfg(not(feature = "oodle"))]
fn extract(_: &[u8], _: usize) -> Result<Vec<u8>> {
    Err(Error::new(
        ErrorKind::Unsupported,
        "the data is compressed with Oodle; turn on the `oodle` feature of gvas-runtime",
    ))
}

/// What the whole blocks at the start of a cut or damaged stream hold.
pub(crate) fn decompress_start(input: &[u8], size: usize) -> Vec<u8> {
    let mut ends = vec![0];
    while let Some(end) = block_end(input, ends[ends.len() - 1]).filter(|_| ends.len() * BLOCK < size) {
        ends.push(end);
    }
    let first_blocks = |count: usize| {
        let mut output = Vec::new();
        decompress(&input[..ends[count]], count * BLOCK, &mut output).ok().map(|()| output)
    };
    first_blocks(ends.len() - 1).unwrap_or_else(|| {
        let counts: Vec<_> = (1..ends.len()).collect();
        first_blocks(counts.partition_point(|&count| first_blocks(count).is_some())).unwrap_or_default()
    })
}

/// A compressed block states its length in 18 bits; with all of them set, it is one repeated byte.
fn block_end(input: &[u8], start: usize) -> Option<usize> {
    let [flags, codec, high, middle, low] = *input.get(start..)?.first_chunk()?;
    let length = match u32::from_be_bytes([0, high & 3, middle, low]) as usize + 1 {
        _ if flags & 0x40 != 0 => BLOCK,
        BLOCK => 3 + 1,
        packed => 3 + packed + if codec & 0x80 != 0 { 3 } else { 0 },
    };
    Some(start + 2 + length).filter(|&end| flags & 0x3F == 0x0C && end <= input.len())
}
