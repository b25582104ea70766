#!/usr/bin/env bash
# Makes the pictures in the README and the manual. Needs Poppler, ImageMagick, and what tests/browser needs.
set -euo pipefail
pictures=$(cd "$(dirname "$0")" && pwd)
root=$pictures/../..
cargo build --quiet --manifest-path "$root/Cargo.toml"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

# page NAME DPI PAGE ARGUMENTS...: adds one page of what the arguments print to the picture of that name.
count=10
page() {
  local name=$1 dpi=$2 page=$3
  shift 3
  "${CARGO_TARGET_DIR:-$root/target}/debug/sheetwright" "$@" --paper a4 -o out.pdf 2>/dev/null
  mkdir -p "pages/$name"
  pdftoppm -r "$dpi" -f "$page" -singlefile -png out.pdf "pages/$name/$((count += 1))"
}

page gallery 62 1 characters --level 3 --seed 3
page gallery 62 1 party --kind outlaws -n 6 --seed 1453
page gallery 62 1 demons -n 4 --rank knight,lord --seed 1453 --layout card
for layout in sheet poker list; do
  page roster 60 1 roster "$root/examples/ferry-inn.csv" --layout $layout
done
page layouts 60 1 characters --level 0 --seed 1453 --layout card
page layouts 60 1 characters --level 3 --seed 1453 --layout tent
page layouts 60 1 characters --level 3 --seed 1453 --layout list
page party 80 1 party --kind outlaws -n 6 --seed 1453
page party 80 1 encounters --terrain forest --night --level 3 --seed 1453
page party 80 1 demons --rank duke --seed 1453
page myth 80 1 roster "$root/examples/myth-company.csv"
page myth 80 4 screen --game myth
page screen 90 2 screen
for number in 1 3 5; do
  page booklet 70 $number booklet --chapters names,prices
done
page own-tables 75 1 screen "$root/examples/tables" --game albion --plan "$root/examples/screen.toml"

export PATH="${CARGO_TARGET_DIR:-$root/target}/debug:$PATH"
sheetwright event "$root/examples/wyrmcon.toml" --paper a4 -o pack 2>/dev/null
crew=$root/examples/lantern-crew
sheetwright fill "$crew/sheet.pdf" -o names.pdf 2>/dev/null
sheetwright fill "$crew/sheet.pdf" "$crew/crew.csv" --roll --map "$crew/map.toml" -o filled.pdf 2>/dev/null
mkdir pages/event pages/form
for part in event:pack/players.pdf:1 event:pack/players.pdf:2 event:pack/gm.pdf:2 form:names.pdf:1 form:filled.pdf:1; do
  IFS=: read -r name pdf number <<<"$part"
  pdftoppm -r 70 -f "$number" -singlefile -png "$pdf" "pages/$name/$((count += 1))"
done
(cd "$root/tests/browser" && PICTURE=$pictures/studio.png node --test --test-name-pattern=locked studio.test.js >/dev/null)

for folder in pages/*; do
  convert "$folder"/*.png -bordercolor '#bfb8ae' -border 1 -bordercolor white -border 4 +append \
    +dither -colors 128 -strip "PNG8:$pictures/${folder#pages/}.png"
done
