//! Tells whether two sets of versions lay tags out alike.

use super::record::RECORDS;
use crate::version::{Gate, Versions};
use crate::wire::Layout;

/// One bit for each gate in the tag's records: whether the versions pass it.
///
/// A tag's bytes hold under any versions of the same format. The gates come from the derives, so a
/// new one counts without being listed here, on a custom version too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TagFormat(u32);

/// One bit stays clear, so that no versions have the format `OF_NO_TAG`.
const MOST_GATES: usize = u32::BITS as usize - 1;

/// More gates than `MOST_GATES` would fail to compile.
const GATES: [Option<Gate>; MOST_GATES] = Layout::gates_of(RECORDS);

impl TagFormat {
    /// A writer has this format where names are indexes, so that it encodes every tag afresh.
    pub const OF_NO_TAG: Self = Self(u32::MAX);

    pub fn of(versions: &Versions) -> Self {
        // With the number of gates as a constant, the compiler reduces this to a few comparisons.
        const COUNT: usize = {
            let mut count = 0;
            while count < MOST_GATES && GATES[count].is_some() {
                count += 1;
            }
            count
        };
        let gates = const { &GATES }[..COUNT].iter().flatten().copied();
        Self(gates.fold(0, |bits, gate| bits << 1 | u32::from(versions.passes(gate))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::property::tag::record;
    use crate::version::{EngineRelease, FCoreObjectVersion};
    use crate::wire::Described;

    #[test]
    fn every_record_of_a_tag_is_counted() {
        let module = record::TagRecord::LAYOUT.module;
        for layout in crate::tools::lock::layouts::all().iter().filter(|layout| layout.module == module) {
            assert!(
                RECORDS.iter().any(|record| record.name == layout.name),
                "add {} to RECORDS",
                layout.name
            );
        }
    }

    #[test]
    fn the_format_changes_where_a_tag_does_and_nowhere_else() {
        use EngineRelease::{V4_11, V4_27, V5_3, V5_4};
        let format = |release| TagFormat::of(&Versions::for_release(release));
        assert_eq!(format(V4_27), format(V5_3));
        assert_ne!(format(V4_11), format(V4_27));
        assert_ne!(format(V5_3), format(V5_4));

        let overlaid = Versions::for_release(V5_4).with(FCoreObjectVersion::EnumProperties);
        assert_eq!(TagFormat::of(&overlaid), format(V5_4));
    }
}
