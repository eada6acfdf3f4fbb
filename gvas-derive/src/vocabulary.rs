//! Every attribute: which derive takes it, where it goes, and what it holds.

use crate::argument::{Attribute, Binding, Gate, Repeated};
use syn::parse::ParseStream;
use syn::{Expr, Ident, LitByteStr, LitStr, Pat, Type};

#[derive(Clone, Copy, PartialEq)]
pub enum Derive {
    Wire,
    Tagged,
    CustomVersion,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Struct,
    Enum,
    Variant,
    Field,
}

/// The well-formed attributes of one item. The type of a field decides how its argument is parsed.
#[derive(Default)]
pub struct Attributes {
    pub since: Repeated<Gate>,
    pub until: Repeated<Gate>,
    pub f32_until: Attribute<Gate>,
    /// `Tagged` also takes `default` with no value.
    pub default: Attribute<Option<Expr>>,
    pub droppable: Attribute<()>,
    pub floats: Attribute<Expr>,
    pub repr: Attribute<Type>,
    pub flag: Attribute<Type>,
    pub when: Attribute<Expr>,
    pub peek: Attribute<Vec<Binding>>,
    pub count: Attribute<Type>,
    pub rest: Attribute<()>,
    pub slot: Attribute<Vec<Binding>>,
    pub sized_by: Attribute<Expr>,
    pub counted_by: Attribute<Expr>,
    pub magic: Attribute<LitByteStr>,
    pub context: Attribute<Vec<Binding>>,
    pub pass: Attribute<Expr>,
    pub tag: Attribute<Type>,
    pub select: Attribute<Expr>,
    pub is: Attribute<Pat>,
    pub other: Attribute<()>,
    pub with: Attribute<Expr>,
    pub transparent: Attribute<()>,
    pub len: Attribute<Expr>,
    pub leaving: Attribute<Expr>,
    /// It may give the exact number of bytes.
    pub trailing: Attribute<Option<Expr>>,
    pub assert: Repeated<Expr>,
    pub via: Attribute<Type>,
    pub tagged: Attribute<()>,
    pub origin: Attribute<()>,
    pub starts_at: Attribute<Expr>,
    pub ends_at: Attribute<Expr>,
    pub extents: Attribute<Ident>,
    pub checksum_before: Attribute<Expr>,
    pub checksum_after: Attribute<Expr>,
    pub checksum_of_all: Attribute<Expr>,
    pub coded: Attribute<Expr>,
    pub decodes_to: Attribute<Expr>,
    pub governs: Attribute<()>,
    pub names: Attribute<Type>,
    pub flatten: Attribute<()>,
    pub version: Repeated<Type>,
    pub governed_later: Attribute<()>,
    pub within: Attribute<Ident>,
    pub i32_until: Attribute<Gate>,
    pub parallel_to: Attribute<Ident>,
    pub pass_last: Attribute<Expr>,
    pub references: Attribute<Type>,
    pub checksum: Attribute<Expr>,
    pub checksum_in: Attribute<Ident>,
    pub may_be_stale: Attribute<()>,
    pub first_fit: Attribute<()>,
    pub located_by: Attribute<Ident>,
    pub chunk: Attribute<LitByteStr>,
    pub other_chunks: Attribute<()>,
    pub named_by: Attribute<Ident>,
    pub alias: Repeated<LitStr>,
    pub skip: Attribute<()>,
    pub convert: Attribute<()>,
    pub changelist: Attribute<()>,
    pub name: Attribute<LitStr>,
    pub property_type: Attribute<LitStr>,
    pub binary: Attribute<()>,
    pub type_name: Attribute<LitStr>,
    pub package: Attribute<LitStr>,
    pub guid: Attribute<LitStr>,
    pub read_only: Attribute<()>,
    pub deny_unknown: Attribute<()>,
    pub keep_misfits: Attribute<()>,
    pub expand: Attribute<()>,
    pub class: Attribute<LitStr>,
    pub of_a_layout: Attribute<()>,
    pub class_in: Attribute<LitStr>,
    pub earlier_types: Attribute<Expr>,
    pub releases: Attribute<Expr>,
    pub engine: Attribute<Expr>,
    pub complete: Attribute<()>,
    pub unverified: Attribute<()>,
    pub __axis: Attribute<Expr>,
    /// Each attribute's name and its source text, in the order written.
    pub written: Vec<(Ident, String)>,
}

/// One attribute of one derive.
pub struct Word {
    pub name: &'static str,
    pub derive: Derive,
    pub places: &'static [Place],
    pub example: &'static str,
    /// Parses the argument into its field, and returns the attribute as source text.
    pub parse: fn(&mut Attributes, &Ident, ParseStream) -> Result<String, Flaw>,
}

/// Why an attribute that is known, and in its right place, is refused.
pub enum Flaw {
    Misspelt,
    GivenTwice,
}

impl From<syn::Error> for Flaw {
    fn from(_: syn::Error) -> Self {
        Self::Misspelt
    }
}

impl Derive {
    pub fn name(self) -> &'static str {
        match self {
            Self::Wire => "Wire",
            Self::Tagged => "Tagged",
            Self::CustomVersion => "CustomVersion",
        }
    }
}

impl Place {
    pub fn of(input: &syn::DeriveInput) -> Self {
        if matches!(input.data, syn::Data::Enum(_)) { Self::Enum } else { Self::Struct }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Struct => "a struct",
            Self::Enum => "an enum",
            Self::Variant => "a variant",
            Self::Field => "a field",
        }
    }
}

/// A row is the derive, the field of [`Attributes`], the places, and an example for messages.
macro_rules! words {
    ($($derive:ident $name:ident [$($place:ident)+] $example:literal;)+) => {
        &[$(Word {
            name: stringify!($name),
            derive: Derive::$derive,
            places: &[$(Place::$place),+],
            example: $example,
            parse: |attributes, key, input| attributes.$name.parse(key, input),
        }),+]
    };
}

pub const WORDS: &[Word] = words! {
    Wire since [Field Variant] "since = MyGame::AddedMana";
    Wire until [Field Variant] "until = MyGame::RemovedLuck";
    Wire default [Field] "default = 100";
    Wire droppable [Field] "droppable";
    Wire f32_until [Field Struct] "f32_until = Ue5::LargeWorldCoordinates";
    Wire floats [Field] "floats = Floats::F32";
    Wire repr [Field] "repr = u32";
    Wire flag [Field] "flag = u8";
    Wire when [Field] "when = *count > 0";
    Wire peek [Field] "peek(next: i32)";
    Wire count [Field] "count = u16";
    Wire rest [Field] "rest";
    Wire slot [Field] "slot(size: i32)";
    Wire sized_by [Field] "sized_by = size";
    Wire counted_by [Field] "counted_by = count";
    Wire magic [Field Struct Enum] "magic = b\"GVAS\"";
    Wire context [Struct Enum] "context(kind: u8)";
    Wire pass [Field] "pass = kind";
    Wire tag [Enum] "tag = u8";
    Wire select [Enum] "select = kind";
    Wire is [Variant] "is = 1";
    Wire other [Variant] "other";
    Wire with [Field] "with = my_module";
    Wire transparent [Field Enum] "transparent";
    Wire len [Field] "len = *width * *height";
    Wire leaving [Field] "leaving = 32";
    Wire trailing [Field] "trailing";
    Wire assert [Field] "assert = *version <= 2";
    Wire via [Field] "via = u8";
    Wire tagged [Field] "tagged";
    Wire origin [Struct Field] "origin";
    Wire starts_at [Field] "starts_at = offset";
    Wire ends_at [Field] "ends_at = offset";
    Wire extents [Field] "extents = places";
    Wire checksum_before [Field] "checksum_before = crc32";
    Wire checksum_after [Field] "checksum_after = crc32";
    Wire checksum_of_all [Field] "checksum_of_all = crc32";
    Wire coded [Field] "coded = Zlib";
    Wire decodes_to [Field] "decodes_to = size";
    Wire governs [Field] "governs";
    Wire names [Field] "names = MyNaming";
    Wire flatten [Field] "flatten";
    Wire version [Field] "version = MyGame";
    Wire governed_later [Field] "governed_later";
    Wire within [Field] "within = size";
    Wire i32_until [Field] "i32_until = MyGame::WideSizes";
    Wire parallel_to [Field] "parallel_to = heads";
    Wire pass_last [Field] "pass_last = kind";
    Wire references [Struct] "references = MyReference";
    Wire checksum [Field] "checksum = crc32";
    Wire checksum_in [Field] "checksum_in = hash";
    Wire may_be_stale [Field] "may_be_stale";
    Wire first_fit [Enum Field] "first_fit";
    Wire located_by [Field] "located_by = starts";
    Wire chunk [Field] "chunk = b\"INFO\"";
    Wire other_chunks [Field] "other_chunks";
    Wire named_by [Field] "named_by = name";

    Tagged since [Field] "since = MyGame::AddedMana";
    Tagged until [Field] "until = MyGame::RemovedLuck";
    Tagged default [Field] "default = 100";
    Tagged droppable [Field] "droppable";
    Tagged name [Field Variant] "name = \"bEquipped\"";
    Tagged property_type [Field] "property_type = \"NameProperty\"";
    Tagged binary [Field] "binary";
    Tagged rest [Field] "rest";
    Tagged with [Field] "with = my_module";
    Tagged alias [Field] "alias = \"OldName\"";
    Tagged skip [Field] "skip";
    Tagged flatten [Field] "flatten";
    Tagged convert [Field] "convert";
    Tagged of_a_layout [Field] "of_a_layout";
    Tagged other [Variant] "other";
    Tagged type_name [Struct Enum] "type_name = \"S_Item\"";
    Tagged package [Struct Enum] "package = \"/Game/Data/S_Item\"";
    Tagged guid [Struct] "guid = \"0A1B2C3D-00000001-00000002-00000003\"";
    Tagged read_only [Struct] "read_only";
    Tagged deny_unknown [Struct] "deny_unknown";
    Tagged keep_misfits [Struct] "keep_misfits";
    Tagged expand [Struct] "expand";
    Tagged class_in [Field] "class_in = \"ActorClass\"";
    Tagged class [Struct Variant] "class = \"/Script/MyGame.Slot\"";
    Tagged earlier_types [Field] "earlier_types = [(\"IntProperty\", MyGame::ByteLevels)]";

    CustomVersion guid [Enum] "guid = \"0A1B2C3D-00000001-00000002-00000003\"";
    CustomVersion changelist [Enum] "changelist";
    CustomVersion name [Enum] "name = \"FMyGameVersion\"";
    CustomVersion releases [Enum] "releases = [(EngineRelease::V5_1, 3)]";
    CustomVersion complete [Enum] "complete";
    CustomVersion engine [Variant] "engine = EngineRelease::V5_2";
    CustomVersion unverified [Variant] "unverified";
    CustomVersion __axis [Enum] "__axis = Ue5Object";
};
