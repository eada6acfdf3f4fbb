//! Every attribute: which derive takes it, where it goes, and how it is written.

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

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Flag,
    Expr,
    Gate,
    Type,
    Pattern,
    Bindings,
    Text,
    Bytes,
}

pub struct Word {
    pub name: &'static str,
    pub derive: Derive,
    pub places: &'static [Place],
    pub form: Form,
    pub example: &'static str,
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
    pub fn name(self) -> &'static str {
        match self {
            Self::Struct => "a struct",
            Self::Enum => "an enum",
            Self::Variant => "a variant",
            Self::Field => "a field",
        }
    }
}

macro_rules! words {
    ($($derive:ident $name:ident [$($place:ident)+] $form:ident $example:literal;)+) => {
        &[$(Word {
            name: stringify!($name),
            derive: Derive::$derive,
            places: &[$(Place::$place),+],
            form: Form::$form,
            example: $example,
        }),+]
    };
}

pub const WORDS: &[Word] = words! {
    Wire since [Field Variant] Gate "since = MyGame::AddedMana";
    Wire until [Field Variant] Gate "until = MyGame::RemovedLuck";
    Wire default [Field] Expr "default = 100";
    Wire droppable [Field] Flag "droppable";
    Wire f32_until [Field Struct] Gate "f32_until = Ue5::LargeWorldCoordinates";
    Wire floats [Field] Expr "floats = Floats::F32";
    Wire repr [Field] Type "repr = u32";
    Wire flag [Field] Type "flag = u8";
    Wire when [Field] Expr "when = *count > 0";
    Wire peek [Field] Bindings "peek(next: i32)";
    Wire count [Field] Type "count = u16";
    Wire rest [Field] Flag "rest";
    Wire slot [Field] Bindings "slot(size: i32)";
    Wire sized_by [Field] Expr "sized_by = size";
    Wire counted_by [Field] Expr "counted_by = count";
    Wire magic [Field Struct Enum] Bytes "magic = b\"GVAS\"";
    Wire context [Struct Enum] Bindings "context(kind: u8)";
    Wire pass [Field] Expr "pass = kind";
    Wire tag [Enum] Type "tag = u8";
    Wire select [Enum] Expr "select = kind";
    Wire is [Variant] Pattern "is = 1";
    Wire other [Variant] Flag "other";
    Wire with [Field] Expr "with = my_module";
    Wire transparent [Field] Flag "transparent";

    Tagged since [Field] Gate "since = MyGame::AddedMana";
    Tagged until [Field] Gate "until = MyGame::RemovedLuck";
    Tagged default [Field] Flag "default";
    Tagged default [Field] Expr "default = 100";
    Tagged droppable [Field] Flag "droppable";
    Tagged name [Field Variant] Text "name = \"bEquipped\"";
    Tagged property_type [Field] Text "property_type = \"NameProperty\"";
    Tagged binary [Field] Flag "binary";
    Tagged rest [Field] Flag "rest";
    Tagged other [Variant] Flag "other";
    Tagged type_name [Struct Enum] Text "type_name = \"S_Item\"";
    Tagged package [Struct Enum] Text "package = \"/Game/Data/S_Item\"";
    Tagged guid [Struct] Text "guid = \"0A1B2C3D-00000001-00000002-00000003\"";
    Tagged read_only [Struct] Flag "read_only";
    Tagged deny_unknown [Struct] Flag "deny_unknown";

    CustomVersion guid [Enum] Text "guid = \"0A1B2C3D-00000001-00000002-00000003\"";
    CustomVersion name [Enum] Text "name = \"FMyGameVersion\"";
    CustomVersion releases [Enum] Expr "releases = [(EngineRelease::V5_1, 3)]";
    CustomVersion __axis [Enum] Expr "__axis = Ue5Object";
};
