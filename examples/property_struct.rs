//! Annotates a game's property structs, builds a save from them, and edits it.

use gvas_runtime::structs::Vector;
use gvas_runtime::version::EngineRelease;
use gvas_runtime::{Rest, Result, Save, Tagged};

#[derive(Tagged, Debug, Default)]
struct Player {
    money: i32,
    /// The engine leaves out a property that equals its class default.
    #[gvas(default = 100)]
    health: i32,
    position: Vector,
    inventory: Vec<Item>,
    #[gvas(rest)]
    rest: Rest,
}

/// `type_name` and `package` are needed only to make a tag that the save does not have yet.
#[derive(Tagged, Debug, Default)]
#[gvas(type_name = "Item", package = "/Script/MyGame")]
struct Item {
    #[gvas(property_type = "NameProperty")]
    id: String,
    #[gvas(name = "bEquipped", default)]
    equipped: bool,
    owner: Option<String>,
    #[gvas(rest)]
    rest: Rest,
}

fn main() -> Result<()> {
    let inventory = vec![Item { id: "Axe".into(), ..Item::default() }];
    let mut save = Save::new(EngineRelease::V5_4, "/Script/MyGame.Slot");
    save.set_typed(&Player { money: 20, health: 100, inventory, ..Player::default() })?;
    let before = save.to_bytes()?;

    let mut save = Save::from_bytes(&before)?;
    let mut player: Player = save.typed()?;
    player.money += 100;
    save.set_typed(&player)?;

    let changed = before.iter().zip(save.to_bytes()?).filter(|(old, new)| *old != new).count();
    assert_eq!(changed, 1);
    println!("{changed} of {} bytes changed: {player:#?}", before.len());
    Ok(())
}
