//! The parts of `--help` that several commands share.

const PATHS: &str = r#"Property paths (put one in double quotes, which every shell understands):
  Stats.Health                 A property, then its member. Case is ignored
  Items[3]  Items[*]           One element of an array, set or map, or all of them
  Items[+]                     A new element, when setting
  Doors[0].key  Doors[0].value The sides of a map entry
  Doors['Lab_2']               The value under a map key; also Doors["Lab_2"]
  Items[Id=axe]                The elements in which a path has a value; in a map, [value.Id=axe]
  Items[Id!=axe]               Those in which it does not
  Items[Count>5]               Those in which a number is larger; also <, >= and <=
  Items[Count>5][Id!=axe]      Those that meet several conditions at once
  Tags[=Boss]                  [=value] picks the elements that have the value themselves
  Slot#2  Gold~2               Index 2 of a fixed array; the second property of that name
  Pal.RawData.Level            On into a byte array that is understood"#;

/// The end of the help of a command that takes a property path.
pub fn with_paths(examples: &str) -> String {
    format!("{PATHS}\n\n{examples}")
}
