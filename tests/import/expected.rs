/// The custom version `FMyGameVersion`.
#[derive(gvas_runtime::CustomVersion, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[gvas(guid = "0A1B2C3D-00000001-00000002-F0000003")]
pub enum FMyGameVersion {
    /// `BeforeCustomVersionWasAdded`: Before any version changes were made
    BeforeCustomVersionWasAdded = 0,
    /// `AddedMana`: Wizards have mana, } and "spells".
    AddedMana = 1,
    /// `ADDED_PETS`: RemovedLuck, Numbers up to 15 were used by the demo. (also AddedDogs)
    AddedPets = 16,
    /// `Split_Inventory`.
    SplitInventory = 17,
}
