#pragma once

// Material Icons, by code point. After adding one, run assets/fonts/subset.sh.

namespace akin {

inline constexpr const char* kIconAdd = "\ue145";
inline constexpr const char* kIconBack = "\ue5cb";
inline constexpr const char* kIconBox = "\ue3c2";
inline constexpr const char* kIconBranch = "\ue0b6";
inline constexpr const char* kIconBrush = "\ue3ae";
inline constexpr const char* kIconCheck = "\ue5ca";
inline constexpr const char* kIconClose = "\ue5cd";
inline constexpr const char* kIconCompare = "\ue3b9";
inline constexpr const char* kIconConcept = "\ue80c";
inline constexpr const char* kIconCopy = "\ue14d";
inline constexpr const char* kIconDelete = "\ue92e";
inline constexpr const char* kIconDot = "\uef4a";
inline constexpr const char* kIconDoubt = "\ue645";
inline constexpr const char* kIconDown = "\ue5db";
inline constexpr const char* kIconEdit = "\ue3c9";
inline constexpr const char* kIconError = "\ue001";
inline constexpr const char* kIconExpand = "\ue5cf";
inline constexpr const char* kIconExport = "\ue2c4";
inline constexpr const char* kIconFile = "\ue24d";
inline constexpr const char* kIconFilter = "\ue152";
inline constexpr const char* kIconFit = "\uea10";
inline constexpr const char* kIconFolder = "\ue2c7";
inline constexpr const char* kIconFolderOpen = "\ue2c8";
inline constexpr const char* kIconForward = "\ue5cc";
inline constexpr const char* kIconGrid = "\ue9b0";
inline constexpr const char* kIconGroups = "\ue53b";
inline constexpr const char* kIconHand = "\ue925";
inline constexpr const char* kIconHome = "\ue88a";
inline constexpr const char* kIconImage = "\ue3f4";
inline constexpr const char* kIconImageSearch = "\ue43f";
inline constexpr const char* kIconImport = "\ue2c6";
inline constexpr const char* kIconInfo = "\ue88f";
inline constexpr const char* kIconKeys = "\ue312";
inline constexpr const char* kIconLabel = "\ue892";
inline constexpr const char* kIconLasso = "\ue155";
inline constexpr const char* kIconLibrary = "\ue413";
inline constexpr const char* kIconMap = "\ue268";
inline constexpr const char* kIconMinus = "\ue15b";
inline constexpr const char* kIconMore = "\ue5d3";
inline constexpr const char* kIconNoImage = "\ue3ad";
inline constexpr const char* kIconPanes = "\uf114";
inline constexpr const char* kIconPause = "\ue034";
inline constexpr const char* kIconPlay = "\ue037";
inline constexpr const char* kIconRedo = "\ue15a";
inline constexpr const char* kIconRefresh = "\ue5d5";
inline constexpr const char* kIconSaved = "\ue867";
inline constexpr const char* kIconSearch = "\ue8b6";
inline constexpr const char* kIconSkip = "\ue044";
inline constexpr const char* kIconSort = "\ue164";
inline constexpr const char* kIconTheme = "\ueb37";
inline constexpr const char* kIconUndo = "\ue166";
inline constexpr const char* kIconUp = "\ue5d8";
inline constexpr const char* kIconView = "\uf1ce";
inline constexpr const char* kIconWarning = "\uf083";
inline constexpr const char* kIconZoomIn = "\ue8ff";
inline constexpr const char* kIconZoomOut = "\ue900";

}  // namespace akin
