//! The attributes of `Wire` for what no marker announces: chunks, offsets in heads, and ways that are tried in turn.

use crate::bytes::*;
use gvas_runtime::pack::{Members, Untagged};
use gvas_runtime::version::EngineRelease::{V4_27, V5_0};
use gvas_runtime::wire::{self, Offset, Offsets, OtherChunk};
use gvas_runtime::{ErrorKind, FString, Fields, Property, Value, Wire};

macro_rules! layouts {
    ($($item:item)+) => { $(#[derive(Wire, Debug, PartialEq)] $item)+ };
}

#[test]
fn the_first_variant_that_takes_all_the_bytes_is_chosen() {
    layouts! {
        #[gvas(first_fit)]
        enum Shape {
            #[gvas(since = V5_0)]
            Later(u8, u8),
            Short(u16),
            Listed(#[gvas(count = u8)] Vec<u8>),
        }
        struct Followed(Shape, u8);
    }
    both_ways(&stock(V5_0), "01 02", Shape::Later(1, 2));
    both_ways(&stock(V4_27), "01 02", Shape::Short(0x201));
    both_ways(&stock(V4_27), "02 07 08", Shape::Listed(vec![7, 8]));
    assert!(read_error::<Shape>("02 07 08 09", &stock(V4_27)).contains("at byte 0x3: 1 bytes are left over"));
    assert!(write_error(&Followed(Shape::Short(1), 2), &stock(V4_27)).contains("would take what follows"));
}

#[test]
fn an_option_is_there_only_if_the_later_fields_do_not_fit_without_it() {
    layouts! {
        struct Record {
            #[gvas(slot(count: u8), first_fit)]
            extra: Option<u16>,
            #[gvas(counted_by = count)]
            items: Vec<u8>,
        }
    }
    both_ways(&stock(V4_27), "02 07 08", Record { extra: None, items: vec![7, 8] });
    both_ways(&stock(V4_27), "02 0100 07 08", Record { extra: Some(1), items: vec![7, 8] });
    read_error::<Record>("02 07 08 09", &stock(V4_27));
}

#[test]
fn variants_inside_variants_are_not_tried_exponentially_often() {
    layouts! {
        #[gvas(first_fit)]
        enum Tree {
            Left(u8, Box<Tree>),
            Right(u8, Box<Tree>),
        }
    }
    let error = wire::from_bytes::<Tree>(&[0; 60], &stock(V4_27)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
}

#[test]
fn chunks_are_declared_or_kept() {
    layouts! {
        struct File {
            #[gvas(chunk = b"HEAD")]
            head: u8,
            #[gvas(chunk = b"BODY", rest)]
            body: Option<Vec<u8>>,
            #[gvas(other_chunks)]
            others: Option<Vec<OtherChunk>>,
        }
    }
    let other = |before: Option<&str>| OtherChunk {
        id: "X123".into(),
        before: before.map(Into::into),
        bytes: vec![9],
    };
    let (head, body, unknown) = ("48454144 01000000 05", "424F4459 02000000 0607", "58313233 01000000 09");
    both_ways(&stock(V4_27), head, File { head: 5, body: None, others: None });
    let others = Some(vec![other(Some("HEAD")), other(Some("BODY")), other(None)]);
    both_ways(
        &stock(V4_27),
        &[unknown, head, unknown, body, unknown].concat(),
        File { head: 5, body: Some(vec![6, 7]), others },
    );

    assert!(read_error::<File>(body, &stock(V4_27)).contains("expected \"HEAD\""));
    let without_a_place = File { head: 5, body: None, others: Some(vec![other(Some("GONE"))]) };
    assert!(write_error(&without_a_place, &stock(V4_27)).contains("others[0]"));
}

#[test]
fn heads_hold_the_offsets_of_their_elements() {
    layouts! {
        #[gvas(context(starts: &Offsets))]
        struct Head(#[gvas(pass = starts)] Offset<u8>);
        struct Data(#[gvas(rest)] Vec<u8>);
        struct File {
            #[gvas(count = u8, pass = &starts)]
            heads: Vec<Head>,
            #[gvas(parallel_to = heads, pass = (), located_by = starts)]
            data: Vec<Data>,
        }
        struct Relative {
            #[gvas(count = u8, pass = &starts)]
            heads: Vec<Head>,
            #[gvas(parallel_to = heads, pass = (), located_by = starts, origin)]
            data: Vec<Data>,
        }
    }
    let heads = || Vec::from([(); 3].map(|()| Head(Offset::default())));
    let data = || vec![Data(vec![7, 7]), Data(Vec::new()), Data(vec![8])];
    both_ways(&stock(V4_27), "03 04 06 06 0707 08", File { heads: heads(), data: data() });
    both_ways(&stock(V4_27), "03 00 02 02 0707 08", Relative { heads: heads(), data: data() });
    assert!(read_error::<File>("01 03 0707", &stock(V4_27)).contains("its offset is given as 3"));
    assert!(read_error::<File>("02 03 02 0707", &stock(V4_27)).contains("points back"));
}

#[test]
fn an_offset_that_a_version_lacks_bounds_nothing() {
    layouts! {
        struct File {
            #[gvas(slot(second_at: u8 since V5_0), rest, ends_at = second_at)]
            first: Vec<u8>,
            #[gvas(since = V5_0, starts_at = second_at)]
            second: Option<u8>,
        }
    }
    both_ways(&stock(V4_27), "07 08", File { first: vec![7, 8], second: None });
    both_ways(&stock(V5_0), "03 07 08 09", File { first: vec![7, 8], second: Some(9) });
}

#[test]
fn a_value_with_no_tag_has_a_given_type_or_a_guessed_one() {
    #[derive(Wire, Fields)]
    struct Variable {
        name: FString,
        #[gvas(slot(size: u8), sized_by = size, named_by = name)]
        value: Property,
    }
    layouts! {
        struct Typed {
            name: FString,
            #[gvas(pass = Untagged::of_type(name, "Int16Property"))]
            value: Property,
        }
    }
    let bytes = hex("01000000 'Hp' 04 0000C03F");
    let members: Members<Variable> = wire::from_bytes(&bytes, &stock(V4_27)).unwrap();
    assert_eq!(members.get("Hp"), Some(&Value::Float(1.5)));
    assert_eq!(wire::to_bytes(&members, &stock(V4_27)).unwrap(), bytes);

    let typed = |value: Value| Typed { name: "Hp".into(), value: Property::new("Hp", value).unwrap() };
    both_ways(&stock(V4_27), "'Hp' FEFF", typed(Value::Int16(-2)));
    assert!(write_error(&typed(Value::Int(-2)), &stock(V4_27)).contains("expected Int16Property"));
}
