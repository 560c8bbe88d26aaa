#!/bin/sh
# Cuts the fonts down to what the window uses. Needs Debian's fonttools, fonts-inter and
# fonts-material-design-icons-iconfont; the argument names another folder than /usr/share/fonts.
set -eu
fonts=${1:-/usr/share/fonts}
cd "$(dirname "$0")"

cut_down() {
  pyftsubset "$1" --unicodes="$2" --layout-features= --no-hinting --output-file="$(basename "$1")"
}

# Latin with its accents, Greek, Cyrillic, punctuation, arrows and signs.
letters=20-24f,300-36f,370-52f,1e00-1eff,2010-2044,2070-209f,20ac,2116,2122,2190-2193,2212-2265,fffd
cut_down "$fonts/opentype/inter/Inter-Regular.otf" $letters
cut_down "$fonts/opentype/inter/Inter-SemiBold.otf" $letters
cut_down "$fonts/truetype/material-design-icons-iconfont/MaterialIcons-Regular.ttf" \
  "$(sed -n 's/.*"\\u\(....\)".*/\1/p' ../../ui/window/src/widgets/icons.h)"
