#!/bin/sh
# Trunk's post-build hook: cuts the page's module into a main one and parts, by the names of its functions.
# web/page/boot.js puts them together. A function in the wrong part only makes that part load sooner.
set -eu
[ "$TRUNK_PROFILE" = release ] || exit 0
# How wasm-split links the parts differs between its versions.
if ! wasm-split --version 2>/dev/null | grep -q 'version 121'; then
  echo "Binaryen 121's wasm-split is not on PATH, so the page stays in one piece, and takes longer to load." >&2
  exit
fi

# What no plain link needs for its first picture. An entry to it that has one caller is marked #[inline(never)].
EXTRAS='miniz_oxide|jsonc_parser|base64|flt2dec|fmt::float|formats::(json|notation|link::(un)?pack)'
EXTRAS="$EXTRAS|page::(import|log_chart|activity::(begin|at_stop)|table::(type_into|change_rows))"
EXTRAS="$EXTRAS|(drawing|edit|error|stage|cases|timeline)::.*Wire>::take|Gesture>::|Edit>::apply|Draft>::(rewrite|type_text)|copyable"
EXTRAS="$EXTRAS|Debug>::fmt|escape_debug|slice_error_fail|bignum|fmt::builders|formatted_parts|VRaw|VSuspense|panic_hook"
EXTRAS="$EXTRAS|Document>::(change|apply|undo|redo|exchange|switch_editor)|State>::(take_in|return_to|use_import|revisit|answer_quiz|click_through)"
EXTRAS="$EXTRAS|ui::(quiz|present::corner|files::(handle|open|save|wait_for)|worker::frame|dialogs::contents)"
EXTRAS="$EXTRAS|ui::dialogs::(share|help|cases|classroom|marking)|ui::panels::(activity|lesson|exercise|import)"
EXTRAS="$EXTRAS|Hand>::(press|click|grab|pull|release|key|commit)|Lab>::(use_tool|new_row|solve)|::quiz|picture::charts"
# In instructions. Smaller functions are often shared by several parts, under the name of one.
SMALLEST=30

FEATURES="--enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext --enable-reference-types"
FEATURES="$FEATURES --enable-multivalue --enable-mutable-globals"
binaryen() {
  # shellcheck disable=SC2086 # The features are several words.
  "$@" $FEATURES
}

labs=$(find "$TRUNK_SOURCE_DIR/src/labs" -mindepth 1 -type d -prune -exec basename {} \; | sort | paste -s -d ' ' -)
parts="extras home $labs"
module=$(echo "$TRUNK_STAGING_DIR"/page*_bg.wasm)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

# The parts link to each other by function names, so each name becomes the function's number.
binaryen wasm-opt "$module" --nm --quiet >names
binaryen wasm-opt "$module" --strip-debug --strip-producers -o main.wasm
binaryen wasm-dis main.wasm -o main.wat
binaryen wasm-as main.wat --debuginfo -o main.wasm

awk -v extras="$EXTRAS" -v smallest="$SMALLEST" '
  $3 < smallest { next }
  $1 ~ /ui::home/ { print NR - 1 >"home"; next }
  $1 ~ extras { print NR - 1 >"extras"; next }
  match($1, /labs::[a-z_]+::/) { print NR - 1 >substr($1, RSTART + 6, RLENGTH - 8) }
' names

for part in $parts; do
  binaryen wasm-split main.wasm --debuginfo --split-funcs "@$part" --placeholder-namespace "$part" -o1 main.wasm -o2 part.wasm
  binaryen wasm-opt part.wasm --strip-debug -o "${module%wasm}$part.wasm"
done
binaryen wasm-opt main.wasm --strip-debug -o "$module"

cat >>"${module%_bg.wasm}.js" <<END
export const parts = "$parts".split(" ");
export function addImports(more) { const own = __wbg_get_imports; __wbg_get_imports = () => ({ ...more, ...own() }); }
END
