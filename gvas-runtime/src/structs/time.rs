//! Dates and durations as text. The engine counts both in ticks of 100 ns, and a date has no time zone.

use super::{DateTime, Timespan};
use crate::error::{Error, Result};
use jiff::fmt::friendly::{Direction, SpanPrinter};
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use jiff::{SignedDuration, Span, SpanRelativeTo, SpanRound, Unit, civil};

const NANOSECONDS_IN_A_TICK: i128 = 100;
const FIRST_DATE: civil::DateTime = civil::datetime(1, 1, 1, 0, 0, 0, 0);

/// ISO 8601, such as `2024-01-20T18:30:00`. `None` outside the years 1 to 9999.
pub(crate) fn date_text(date: DateTime) -> Option<String> {
    let date = FIRST_DATE.checked_add(duration_of(date.0)).ok().filter(|date| *date >= FIRST_DATE)?;
    Some(date.to_string())
}

/// Such as `2d 3h 20m`. `None` beyond some 20,000 years.
pub(crate) fn duration_text(span: Timespan) -> Option<String> {
    let in_days = SpanRound::new().largest(Unit::Day).days_are_24_hours();
    let span = Span::try_from(duration_of(span.0)).ok()?.round(in_days).ok()?;
    Some(SpanPrinter::new().direction(Direction::Sign).span_to_string(&span))
}

/// A date with an offset or a `Z` is moved to UTC.
///
/// A zone's name alone is refused, since its offset would need the rules of that zone.
pub(crate) fn parse_date(text: &str) -> Result<DateTime> {
    let has_only_a_zone =
        |pieces: Pieces<'_>| pieces.time_zone_annotation().is_some() && pieces.offset().is_none();
    if Pieces::parse(text).is_ok_and(has_only_a_zone) && !text.ends_with("[UTC]") {
        let expected = "an offset with the time zone, as in 2024-07-01T12:00:00+02:00";
        return Err(Error::mismatch(expected, format_args!("{text:?}")));
    }
    let in_utc = |pieces: Pieces<'_>| {
        let offset = pieces.to_numeric_offset().unwrap_or(Offset::UTC);
        pieces
            .date()
            .to_datetime(pieces.time().unwrap_or_default())
            .checked_sub(offset.duration_since(Offset::UTC))
    };
    let date = Pieces::parse(text).and_then(in_utc).ok().filter(|date| *date >= FIRST_DATE);
    let ticks = date.and_then(|date| ticks_in(date.duration_since(FIRST_DATE)));
    let expected = "a date such as 2024-01-20T18:30:00, to 100 ns at most, or its ticks";
    ticks.map(DateTime).ok_or_else(|| Error::mismatch(expected, format_args!("{text:?}")))
}

/// Months and years are refused, since they have no one length.
pub(crate) fn parse_duration(text: &str) -> Result<Timespan> {
    let span = text.parse::<Span>().and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()));
    let expected = "a duration such as P2DT3H20M or 2d 3h 20m, to 100 ns at most, or its ticks";
    span.ok()
        .and_then(ticks_in)
        .map(Timespan)
        .ok_or_else(|| Error::mismatch(expected, format_args!("{text:?}")))
}

fn duration_of(ticks: i64) -> SignedDuration {
    const TICKS_IN_A_SECOND: i64 = 10_000_000;
    let nanoseconds = (ticks % TICKS_IN_A_SECOND) as i32 * NANOSECONDS_IN_A_TICK as i32;
    SignedDuration::new(ticks / TICKS_IN_A_SECOND, nanoseconds)
}

fn ticks_in(duration: SignedDuration) -> Option<i64> {
    let nanoseconds = Some(duration.as_nanos()).filter(|count| count % NANOSECONDS_IN_A_TICK == 0)?;
    (nanoseconds / NANOSECONDS_IN_A_TICK).try_into().ok()
}
