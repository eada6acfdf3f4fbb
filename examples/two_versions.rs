//! One struct reads and writes the saves of two versions of a game.

use gvas_runtime::version::EngineRelease;
use gvas_runtime::{CustomVersion, Header, Rest, Result, Save, Tagged};

#[derive(CustomVersion)]
#[gvas(guid = "0A1B2C3D-00000001-00000002-00000003")]
enum MyGame {
    Initial = 0,
    ReplacedLuckWithMana = 3,
}

#[derive(Tagged, Debug, Default)]
struct Hero {
    level: i32,
    #[gvas(until = MyGame::ReplacedLuckWithMana, droppable)]
    luck: u8,
    #[gvas(since = MyGame::ReplacedLuckWithMana)]
    mana: f32,
    #[gvas(rest)]
    rest: Rest,
}

fn main() -> Result<()> {
    let header = |version| Header::for_release(EngineRelease::V5_1).with(version);
    let mut save = Save::with_header(header(MyGame::Initial), "/Script/MyGame.Hero");
    save.set_typed(&Hero { level: 9, luck: 7, ..Hero::default() })?;

    let mut hero: Hero = save.typed()?;
    hero.mana = f32::from(hero.luck) * 10.0;
    println!("the old version refuses mana: {}", save.set_typed(&hero).unwrap_err());

    save.set_header(header(MyGame::ReplacedLuckWithMana));
    save.set_typed(&hero)?;
    let upgraded = Save::from_bytes(&save.to_bytes()?)?;
    assert!(upgraded.properties().iter().map(|property| property.name()).eq(["Level", "Mana"]));
    println!("the new version holds {:?}", upgraded.typed::<Hero>()?);
    Ok(())
}
