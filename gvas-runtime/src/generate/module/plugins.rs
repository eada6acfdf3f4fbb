//! Tells a game's own custom versions from those of the engine and its plugins.

use crate::guid::Guid;
use crate::version::custom_version_name;

/// We have no names for these, but each is in the saves of unrelated games.
const OF_PLUGINS: &[&str] = &[
    "03d4eb48-b50b-4cc3-a598-de415c6cc993",
    "04e74488-4bac-8717-bbb1-869439f8f3ce",
    "0925477b-763d-4001-9d91-d6730b75b411",
    "1ab9cecc-0000-6913-0000-4875203d51fb",
    "26075a32-730f-4708-88e9-8c32f1599d05",
    "28e21331-501f-4723-8110-fa64ea10da1e",
    "30d58be3-95ea-4282-a6e3-b159d8ebb06a",
    "40d2fba7-4b48-4ce5-b038-5a75884e499e",
    "4288211b-4548-16c6-1a76-67b2507a2a00",
    "4cef9221-470e-d43a-7e60-3d8c16995726",
    "54683250-8099-48af-8bc8-9896fbadf9b7",
    "62915ca3-1c8e-4bf7-a30e-12c7c8219df7",
    "6304a3e7-0059-4f59-8cfc-21bd7721fd4e",
    "68c409fc-7095-4986-8963-acd2c4865183",
    "79d25301-47af-41f8-adcf-10e797415c16",
    "81a1b2b3-af12-7711-e211-b0b21d235409",
    "82e77c4e-3323-43a5-b46b-13c597310df3",
    "8417998a-bbc0-43ec-81b3-d119072d2722",
    "8652a554-966a-466c-9fd7-1c6dd61b1adb",
    "8dbc2c5b-54a7-43e0-a768-fcbb7da29060",
    "8e7ddcb3-80da-47bb-9fd3-46a293984df6",
    "93ede1aa-10ca-7375-4df9-8a2849b157a0",
    "9513202e-eba1-b279-f17f-e5baab90c3f2",
    "95a4f03e-7e0b-49e4-ba43-d35694ff87d9",
    "a462b7ea-f499-4e3a-99c1-ec1f8224e1b2",
    "b69d2e47-e2a8-4003-bf77-18a492c4d899",
    "b6e31b1c-d29f-11ec-857e-9f856f9970e2",
    "b954f018-c962-4dd6-a74e-79b18ea113c2",
    "cc400d24-e0e9-4e7b-9bf9-a283dcc0c027",
    "e2717c7e-52f5-44d3-950c-5340b315035e",
    "e68a5c1a-42c3-ca0d-b014-41b228c1f2dd",
    "ee48714b-8a2c-4652-98be-40e6cb7ef0e6",
    "f6dfbb78-bb50-a0e4-4018-b84d60cbaf23",
    "fb26e412-1f15-4b4d-9372-550a961d2f70",
];

/// Whether nothing says that this custom version is someone else's. Any plugin may register the zero GUID by mistake.
pub(super) fn may_be_the_games_own(guid: Guid) -> bool {
    guid != Guid::ZERO
        && custom_version_name(guid).is_none()
        && !OF_PLUGINS.contains(&guid.to_string().as_str())
}
