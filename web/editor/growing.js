// An editor that is as high as its text and wraps its lines, so that a picture can stand in its margin.
// It tells the page where its lines are, and what the pointer or the caret rests on.
import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin } from "@codemirror/view";

/** A drawing has this many units in one rem. */
const REM = 16;
/** The milliseconds for which the pointer or the caret has to rest. */
const POINTER_REST = 200;
const CARET_REST = 600;
/** The room that the card about a variable needs under its line, in pixels. */
const CARD_HEIGHT = 220;
/** The rest of a wrapped line is indented by so many letters more than its start, which counts up to the second number. */
const HANGING = 2;
const DEEPEST_INDENT = 16;

// A line is 28 units high and the first starts at 20, as in crates/core/src/picture/margin.rs.
const THEME = EditorView.theme({
  "&": { flex: "1", minWidth: "0", fontSize: "var(--code-size)" },
  "& .cm-scroller": { flex: "1", overflow: "visible", lineHeight: "1.375rem" },
  "& .cm-content": { minWidth: "0", padding: "1.25rem 0" },
  "& .cm-line": { padding: "0.1875rem 0.25rem 0.1875rem calc(0.5rem + var(--hanging))" },
  "& .cm-lineNumbers .cm-gutterElement": {
    minWidth: "var(--gutter)",
    padding: "0.0625rem 0.25rem 0 0",
    fontSize: "var(--small)",
  },
  // A small window has no room for deep indentation, so there the spaces at the start of a line are narrower.
  ".indent": { whiteSpace: "pre", letterSpacing: "calc((var(--indent-scale) - 1) * 1ch)" },
  ".cm-line": { textIndent: "calc(-1 * var(--hanging))" },
});

const INDENT = Decoration.mark({ class: "indent" });

/** @param {EditorView} view */
function hangingIndents(view) {
  /** @type {RangeSetBuilder<Decoration>} */
  const builder = new RangeSetBuilder();
  for (const { from } of view.viewportLineBlocks) {
    const { text } = view.state.doc.lineAt(from);
    const indent = text.length - text.trimStart().length;
    const hanging = `calc(${Math.min(indent, DEEPEST_INDENT)}ch * var(--indent-scale) + ${HANGING}ch)`;
    builder.add(from, from, Decoration.line({ attributes: { style: `--hanging:${hanging}` } }));
    if (indent > 0) builder.add(from, from + indent, INDENT);
  }
  return builder.finish();
}

/** @param {HTMLElement} host */
export function growing(host) {
  /** Each report is written into an attribute, and announced by an event of the same name. */
  function report(/** @type {string} */ name, /** @type {number[]} */ numbers) {
    const text = numbers.map((number) => Math.max(0, Math.round(number))).join(" ");
    if (text === (host.dataset[name] ?? "")) return;
    host.dataset[name] = text;
    host.dispatchEvent(new Event(name));
  }

  /** Reports the first line that is rendered, and then the top of each, in tenths of a drawing's unit. */
  function reportRows(/** @type {EditorView} */ view) {
    const blocks = view.viewportLineBlocks;
    const scale = (10 * REM) / parseFloat(getComputedStyle(document.documentElement).fontSize);
    const tops = [...blocks.map(({ top }) => top), blocks[blocks.length - 1].bottom];
    const first = view.state.doc.lineAt(blocks[0].from).number;
    report("rows", [first, ...tops.map((top) => (top + view.documentPadding.top) * scale)]);
  }

  let timer = 0;
  /**
   * @param {EditorView} view
   * @param {number | null} at A position in the text, or null for none.
   * @param {number} delay
   */
  function pointAt(view, at, delay) {
    clearTimeout(timer);
    const word = at === null ? null : view.state.wordAt(at);
    if (!word) return report("pointed", []);
    timer = window.setTimeout(() => {
      const [line, box] = [view.state.doc.lineAt(word.from), view.coordsAtPos(word.from)];
      if (!box) return;
      const column = [...line.text.slice(0, word.from - line.from)].length;
      const isAbove = box.bottom + CARD_HEIGHT > innerHeight;
      report("pointed", [line.number, column, box.left, isAbove ? box.top : box.bottom, Number(isAbove)]);
    }, delay);
  }

  /** Finds the position under the pointer, unless that is past the end of a line. */
  function positionUnder(/** @type {EditorView} */ view, /** @type {MouseEvent} */ { clientX: x, clientY: y }) {
    const at = view.posAtCoords({ x, y });
    const box = at === null ? null : view.coordsAtPos(at);
    const isOnText =
      box && Math.abs(box.left - x) < view.defaultCharacterWidth && y < box.bottom + 4 && y > box.top - 4;
    return isOnText ? at : null;
  }

  const reporter = ViewPlugin.define(
    (view) => ({
      update({ geometryChanged, viewportChanged, docChanged, selectionSet, state: { selection } }) {
        // Only the measuring that follows an edit knows which lines wrap.
        if (geometryChanged || viewportChanged) view.requestMeasure({ key: reporter, read: reportRows });
        if (docChanged) pointAt(view, null, 0);
        else if (selectionSet) {
          report("pointed", []);
          pointAt(view, selection.main.empty ? selection.main.head : null, CARET_REST);
        }
      },
      destroy: () => clearTimeout(timer),
    }),
    {
      eventObservers: {
        mousemove: (event, view) => pointAt(view, event.buttons ? null : positionUnder(view, event), POINTER_REST),
        mouseleave: (_, view) => pointAt(view, null, 0),
        blur: (_, view) => pointAt(view, null, 0),
        scroll: (_, view) => pointAt(view, null, 0),
      },
    },
  );
  return [THEME, EditorView.lineWrapping, EditorView.decorations.of(hangingIndents), reporter];
}
