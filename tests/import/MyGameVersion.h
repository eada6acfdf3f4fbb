#pragma once

#include "CoreMinimal.h"

enum class EDifficulty : uint8 { Easy, Hard };

struct MYGAME_API FMyGameVersion
{
	enum Type : int32
	{
		// Before any version changes were made
		BeforeCustomVersionWasAdded = 0,

		/**
		 * Wizards have mana, }
		 * and "spells".
		 */
		AddedMana,
		// RemovedLuck,
		ADDED_PETS = 0x10, // Numbers up to 15 were used by the demo.
		AddedDogs = ADDED_PETS,
		Split_Inventory UMETA(DisplayName = "Bags, at last"),

		// -----<new versions can be added above this line>-----
		VersionPlusOne,
		LatestVersion = VersionPlusOne - 1
	};

	const static FGuid GUID;

private:
	FMyGameVersion() {}
};
