//! Compares what is written with known bytes, without keeping all of it.

/// The start of the output, which has been compared and let go.
///
/// A size that is not filled in yet differs for the moment, so differences are remembered until a
/// later patch settles them.
pub(super) struct Comparison<'a> {
    pub expected: &'a [u8],
    unsettled: Vec<usize>,
    differs: bool,
}

impl<'a> Comparison<'a> {
    /// Far more bytes than the open sizes of any tree take.
    const MOST_UNSETTLED: usize = 1 << 20;
    const CHUNK: usize = 512;

    pub fn new(expected: &'a [u8]) -> Self {
        Self { expected, unsettled: Vec::new(), differs: false }
    }

    /// Takes the bytes at `start`, for the first time or as a patch.
    pub fn take(&mut self, start: usize, bytes: &[u8]) {
        let range = start..start + bytes.len();
        let Some(expected) = self.expected.get(range.clone()).filter(|_| !self.differs) else {
            self.differs = true;
            return;
        };
        self.unsettled.retain(|at| !range.contains(at));
        let chunks = bytes.chunks(Self::CHUNK).zip(expected.chunks(Self::CHUNK)).enumerate();
        for (chunk, (ours, theirs)) in chunks.filter(|(_, (ours, theirs))| ours != theirs) {
            let differing = (0..ours.len()).filter(|&at| ours[at] != theirs[at]);
            self.unsettled.extend(differing.map(|at| start + chunk * Self::CHUNK + at));
        }
        self.differs = self.unsettled.len() > Self::MOST_UNSETTLED;
    }

    pub fn is_exact(&self, written: usize) -> bool {
        !self.differs && self.unsettled.is_empty() && written == self.expected.len()
    }
}
