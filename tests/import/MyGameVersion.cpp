#include "MyGameVersion.h"

const FGuid FOtherVersion::GUID(0x11111111, 0x22222222, 0x33333333, 0x44444444);
// const FGuid FMyGameVersion::GUID(0, 0, 0, 0);
const FGuid FMyGameVersion::GUID(0x0A1B2C3D, 0x00000001, 0x00000002, 0xF0000003);

FCustomVersionRegistration GRegister(FMyGameVersion::GUID, FMyGameVersion::LatestVersion, TEXT("MyGame"));
