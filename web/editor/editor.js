// CodeMirror, set up for Rust or another language. The build bundles this into editor.js, which web/page/code-editor.js fetches on demand.
import { indentWithTab, standardKeymap, toggleComment } from "@codemirror/commands";
import {
  HighlightStyle,
  StreamLanguage,
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment, EditorState } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** @typedef {[line: number, column: number, endColumn: number | null, message: string]} Mark */

/** Marks a change that the page has made, so that it is not sent back. */
const fromPage = Annotation.define();

// The mode calls a character literal "special", which CodeMirror warns of unless it is given a meaning.
const RUST = StreamLanguage.define({ ...rust, tokenTable: { special: tags.string } });

const NOW = Decoration.line({ class: "now" });

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--promoted)" },
  { tag: tags.comment, color: "var(--muted)" },
  { tag: tags.string, color: "var(--holds)" },
]);

const THEME = EditorView.theme({
  "&": { position: "absolute !important", inset: "0", fontSize: "var(--small)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": {
    fontFamily: "var(--mono)",
    fontVariantLigatures: "none",
    lineHeight: "1.6",
    scrollbarWidth: "thin",
  },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { border: "none", background: "var(--paper)", color: "var(--muted)" },
  ".cm-line.now": { background: "var(--now-wash)" },
  ".cm-lintRange-error": {
    backgroundImage: "none",
    textDecoration: "underline wavy var(--broken)",
    textUnderlineOffset: "3px",
  },
  ".cm-tooltip": {
    maxWidth: "20rem",
    border: "1px solid var(--edge)",
    background: "var(--paper)",
    fontFamily: "var(--sans)",
  },
});

/**
 * @param {import("@codemirror/state").Text} text
 * @param {Mark} mark Its columns count characters, where CodeMirror counts UTF-16 units.
 * @returns {import("@codemirror/lint").Diagnostic}
 */
function underline(text, [number, column, endColumn, message]) {
  const line = text.line(Math.min(number, text.lines));
  const at = (/** @type {number} */ characters) => line.from + [...line.text].slice(0, characters).join("").length;
  const indent = line.text.length - line.text.trimStart().length;
  // An error at the end of a line still needs something to underline.
  const from = at(Math.max(Math.min(column, [...line.text].length - 1), indent));
  return { from, to: endColumn === null ? line.to : Math.max(from, at(endColumn)), severity: "error", message };
}

/**
 * Empty if the text has no such line.
 * @param {number} line
 * @param {import("@codemirror/state").Text} text
 */
const startOf = (line, text) => (line > 0 && line <= text.lines ? [text.line(line).from] : []);

/** It is placed anew at each edit, since a fixed position could lie past the end of a shorter text. */
const highlight = (/** @type {number} */ line) =>
  EditorView.decorations.compute(["doc"], ({ doc }) => Decoration.set(startOf(line, doc).map((at) => NOW.range(at))));

/**
 * The one change that turns a text into another, so that the caret stays where it belongs.
 * @param {string} old
 * @param {string} wanted
 */
function difference(old, wanted) {
  const shorter = Math.min(old.length, wanted.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === wanted[start]) start++;
  while (end < shorter - start && old.at(-1 - end) === wanted.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: wanted.slice(start, wanted.length - end) };
}

/**
 * It has no history of its own: Undo is the page's.
 * @param {ShadowRoot} root
 * @param {HTMLTextAreaElement} area
 * @param {import("@codemirror/language").StreamParser<unknown>} [mode]
 */
export function createEditor(root, area, mode) {
  /** @type {string[]} The edits that the page has been sent, and has not shown yet. */
  let unanswered = [];
  const [ofArea, ofLine] = [new Compartment(), new Compartment()];
  let lineShown = 0;
  const likeArea = () => [
    EditorState.readOnly.of(area.readOnly),
    EditorView.contentAttributes.of({
      "aria-label": area.ariaLabel ?? "",
      "aria-invalid": area.getAttribute("aria-invalid") ?? "false",
      tabindex: "0",
    }),
  ];
  const typeIntoArea = EditorView.updateListener.of((update) => {
    if (!update.docChanged || update.transactions.some((change) => change.annotation(fromPage))) return;
    area.value = update.state.doc.toString();
    unanswered.push(area.value);
    area.dispatchEvent(new InputEvent("input", { bubbles: true }));
  });
  const keys = keymap.of([...standardKeymap, indentWithTab, { key: "Mod-/", run: toggleComment }]);
  const language = [
    mode ? StreamLanguage.define(mode) : RUST,
    syntaxHighlighting(COLOURS),
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
  ];
  const view = new EditorView({
    root,
    parent: root,
    doc: area.value,
    extensions: [lineNumbers(), language, keys, THEME, ofArea.of(likeArea()), ofLine.of([]), typeIntoArea],
  });
  return {
    /**
     * @param {string} given
     * @param {Mark[]} marks
     * @param {number} line The one that has just run, or 0.
     */
    show(given, marks, line) {
      const [text, own] = [view.state.toText(given).toString(), view.state.doc.toString()];
      // On a busy page, the answer to one keystroke can come after the next.
      const answered = unanswered.lastIndexOf(text);
      unanswered = answered < 0 ? [] : unanswered.slice(answered);
      if (unanswered.length > 1) return;
      unanswered = [];
      if (text !== own) view.dispatch({ changes: difference(own, text), annotations: fromPage.of(true) });
      view.dispatch(
        setDiagnostics(
          view.state,
          marks.map((mark) => underline(view.state.doc, mark)),
        ),
        { effects: ofArea.reconfigure(likeArea()) },
      );
      // Scrolling to it would take the caret out of sight of someone who is typing.
      const scrolls = startOf(line, view.state.doc)
        .filter(() => line !== lineShown && !view.hasFocus)
        .map((at) => EditorView.scrollIntoView(at, { yMargin: 30 }));
      view.dispatch({ effects: [ofLine.reconfigure(highlight(line)), ...scrolls] });
      lineShown = line;
    },
    /** @param {number} caret */
    focusAt(caret) {
      view.dispatch({ selection: { anchor: Math.min(caret, view.state.doc.length) } });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
}
