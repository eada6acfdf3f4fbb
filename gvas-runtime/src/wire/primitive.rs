//! Integers and floats: little-endian, and in bulk where they come in a row.

use super::sequence::check_count;
use super::{Reader, Wire, Writer};
use crate::error::Result;
use byteorder::{ByteOrder, LittleEndian};

/// An integer that can be a count, a size, a flag or a peeked value.
pub trait Integer: Wire + Copy + Default + Into<i128> + TryFrom<usize> {
    fn from_prefix(bytes: &[u8]) -> Option<Self>;
    fn store(self, bytes: &mut [u8]);
}

macro_rules! one_at_a_time {
    ($number:ty) => {
        const MIN_SIZE: usize = size_of::<$number>();

        #[inline(always)]
        fn read(reader: &mut Reader<'_>, (): ()) -> Result<Self> {
            Ok(Self::from_le_bytes(*reader.take_array()?))
        }

        #[inline]
        fn write(&self, writer: &mut Writer<'_>, (): ()) -> Result<()> {
            writer.put(&self.to_le_bytes());
            Ok(())
        }
    };
}

macro_rules! numbers {
    ($($number:ty: $read_into:ident, $write_into:ident;)+) => {$(
        impl Wire for $number {
            one_at_a_time!($number);

            #[inline]
            fn read_many(reader: &mut Reader<'_>, count: usize, (): ()) -> Result<Vec<Self>> {
                check_count(reader, count, size_of::<Self>())?;
                // Asking for zeroed memory first would take the allocator's slow path.
                let (numbers, _) = reader.take(count * size_of::<Self>())?.as_chunks();
                Ok(numbers.iter().map(|&bytes| Self::from_le_bytes(bytes)).collect())
            }

            #[inline]
            fn read_array<const N: usize>(reader: &mut Reader<'_>, (): ()) -> Result<[Self; N]> {
                let mut numbers = [Self::default(); N];
                LittleEndian::$read_into(reader.take(N * size_of::<Self>())?, &mut numbers);
                Ok(numbers)
            }

            #[inline]
            fn write_many(items: &[Self], writer: &mut Writer<'_>, (): ()) -> Result<()> {
                // Zeroing and copying are two calls, which a few numbers do not repay.
                if items.len() <= 16 {
                    items.iter().for_each(|item| writer.put(&item.to_le_bytes()));
                    return Ok(());
                }
                let start = writer.output.len();
                writer.output.resize(start + size_of_val(items), 0);
                LittleEndian::$write_into(items, &mut writer.output[start..]);
                Ok(())
            }

            #[inline]
            fn write_array<const N: usize>(items: &[Self; N], writer: &mut Writer<'_>, (): ()) -> Result<()> {
                writer.put(items.map(Self::to_le_bytes).as_flattened());
                Ok(())
            }
        }
    )+};
}

numbers! {
    i16: read_i16_into, write_i16_into;
    u16: read_u16_into, write_u16_into;
    i32: read_i32_into, write_i32_into;
    u32: read_u32_into, write_u32_into;
    i64: read_i64_into, write_i64_into;
    u64: read_u64_into, write_u64_into;
    f32: read_f32_into, write_f32_into;
    f64: read_f64_into, write_f64_into;
}

impl Wire for i8 {
    one_at_a_time!(i8);
}

impl Wire for u8 {
    one_at_a_time!(u8);

    #[inline(always)]
    fn read_many(reader: &mut Reader<'_>, count: usize, (): ()) -> Result<Vec<Self>> {
        Ok(reader.take(count)?.to_vec())
    }

    fn read_rest(reader: &mut Reader<'_>, (): ()) -> Result<Vec<Self>> {
        Ok(reader.take_rest().to_vec())
    }

    #[inline]
    fn read_array<const N: usize>(reader: &mut Reader<'_>, (): ()) -> Result<[Self; N]> {
        reader.take_array().copied()
    }

    #[inline]
    fn write_many(items: &[Self], writer: &mut Writer<'_>, (): ()) -> Result<()> {
        writer.put(items);
        Ok(())
    }
}

macro_rules! integers {
    ($($integer:ty)+) => {$(
        impl Integer for $integer {
            #[inline]
            fn from_prefix(bytes: &[u8]) -> Option<Self> {
                bytes.first_chunk().map(|bytes| Self::from_le_bytes(*bytes))
            }

            #[inline]
            fn store(self, bytes: &mut [u8]) {
                bytes[..size_of::<Self>()].copy_from_slice(&self.to_le_bytes());
            }
        }
    )+};
}

integers!(i8 u8 i16 u16 i32 u32 i64 u64);
