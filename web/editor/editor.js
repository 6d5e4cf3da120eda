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
import { DECORATIONS, positionIn, setDecorations } from "./decorations.js";
import { growing } from "./growing.js";

/** @typedef {import("./decorations.js").Stretch} Mark */

/** Marks a change that the page has made, so that it is not sent back. */
const fromPage = Annotation.define();

// The mode calls a character literal "special", which CodeMirror warns of unless it is given a meaning.
const RUST = StreamLanguage.define({ ...rust, tokenTable: { special: tags.string } });

/** The language of a program that allocates. */
const SCRIPT = StreamLanguage.define({
  token(stream) {
    if (stream.match(/^(#|\/\/).*/)) return "comment";
    if (stream.match(/^(new|null|gc|full|repeat|for)\b/)) return "keyword";
    if (!stream.match(/^[\w$.]+/)) stream.next();
    return null;
  },
  languageData: { commentTokens: { line: "#" } },
});

const NOW = Decoration.line({ class: "now" });

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--promoted)" },
  { tag: tags.comment, color: "var(--muted)" },
  { tag: tags.string, color: "var(--holds)" },
]);

/** An editor that does not grow with its text fills its box, and scrolls. */
const BOXED = EditorView.theme({ "&": { position: "absolute !important", inset: "0", fontSize: "var(--small)" } });

const THEME = EditorView.theme({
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
    display: "var(--error-tip, block)",
    maxWidth: "20rem",
    border: "1px solid var(--edge)",
    background: "var(--paper)",
    fontFamily: "var(--sans)",
  },
});

/**
 * @param {import("@codemirror/state").Text} text
 * @param {Mark} mark
 * @returns {import("@codemirror/lint").Diagnostic}
 */
function underline(text, [number, column, endColumn, message]) {
  const line = text.line(Math.min(number, text.lines));
  const at = (/** @type {number} */ characters) => positionIn(line, characters);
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
  let [lineShown, lineRevealed, decorationsShown] = [0, 0, ""];
  let isNewlyPasted = false;
  const likeArea = () => [
    EditorState.readOnly.of(area.readOnly),
    EditorView.contentAttributes.of({
      "aria-label": area.ariaLabel ?? "",
      "aria-invalid": area.getAttribute("aria-invalid") ?? "false",
      "aria-description": "Tab indents. Escape leaves the editor.",
      tabindex: "0",
    }),
  ];
  const typeIntoArea = EditorView.updateListener.of((update) => {
    if (!update.docChanged || update.transactions.some((change) => change.annotation(fromPage))) return;
    area.value = update.state.doc.toString();
    unanswered.push(area.value);
    const isPaste = update.transactions.some((change) => change.isUserEvent("input.paste"));
    isNewlyPasted = isPaste && update.changes.touchesRange(0) !== false;
    area.dispatchEvent(new InputEvent("input", { bubbles: true }));
  });
  const keys = keymap.of([...standardKeymap, indentWithTab, { key: "Mod-/", run: toggleComment }]);
  const host = /** @type {HTMLElement} */ (root.host);
  const builtIn = host.getAttribute("language") === "script" ? SCRIPT : RUST;
  const language = [
    mode ? StreamLanguage.define(mode) : builtIn,
    syntaxHighlighting(COLOURS),
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
  ];
  const shape = host.hasAttribute("grows") ? [growing(host), DECORATIONS] : BOXED;
  const view = new EditorView({
    root,
    parent: root,
    doc: area.value,
    extensions: [lineNumbers(), language, keys, shape, THEME, ofArea.of(likeArea()), ofLine.of([]), typeIntoArea],
  });
  return {
    /**
     * @param {string} given
     * @param {Mark[]} marks
     * @param {number} line The one that has just run, or 0.
     * @param {string} decorations As JSON, or empty.
     * @param {number} revealed The line that the picture in the margin is about, or 0.
     */
    show(given, marks, line, decorations, revealed) {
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
      // Scrolling to it would take the caret out of sight of someone who is typing, unless they have pasted a whole program.
      const wanted = line === lineShown ? (revealed === lineRevealed ? 0 : revealed) : line;
      const scrolls = startOf(view.hasFocus && !isNewlyPasted ? 0 : wanted, view.state.doc).map((at) =>
        EditorView.scrollIntoView(at, { yMargin: innerHeight / 7 }),
      );
      const redecorates = decorations !== decorationsShown || (text !== own && decorations !== "");
      const redecorating = redecorates ? [setDecorations.of(JSON.parse(decorations))] : [];
      view.dispatch({ effects: [ofLine.reconfigure(highlight(line)), ...redecorating, ...scrolls] });
      [lineShown, lineRevealed, decorationsShown] = [line, revealed, decorations];
    },
    /** @param {number} caret */
    focusAt(caret) {
      view.dispatch({ selection: { anchor: Math.min(caret, view.state.doc.length) } });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
}
