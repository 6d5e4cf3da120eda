// What the page draws on the lines of a program: highlights, words under a line, and code in the colour of a lifetime.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";

/** @typedef {[line: number, column: number, endColumn: number | null, text: string]} Stretch */
/** @typedef {{ lines: [line: number, hue: string, words: string | null][], tints: Stretch[] }} Decorations */

/** The hues that the page may name. Each has a colour and a fill in styles/tokens.css. */
const HUES = ["now", "held", "holds", "broken", "lifetime-a", "lifetime-b", "lifetime-c"];

const THEME = EditorView.theme({
  ".under": { padding: "0 0 0.25rem 1.25rem", fontFamily: "var(--sans)", fontSize: "var(--small)" },
  ".under, .tint": { opacity: "var(--staleness, 1)" },
  ".under.broken": { fontWeight: "600" },
  ".tint": { borderRadius: "0.2rem" },
  ...Object.fromEntries(
    HUES.flatMap((hue) => [
      [`.lit.${hue}, .lit.${hue} + .under`, { background: `var(--${hue}-fill)` }],
      [`.under.${hue}`, { color: `var(--${hue})` }],
      [`.tint.${hue}`, { background: `var(--${hue}-fill)`, boxShadow: `0 2px 0 var(--${hue})` }],
    ]),
  ),
});

class WordsUnderLine extends WidgetType {
  /**
   * @param {string} hue
   * @param {string} words
   */
  constructor(hue, words) {
    super();
    this.hue = hue;
    this.words = words;
  }

  /** @param {WordsUnderLine} other */
  eq(other) {
    return other.hue === this.hue && other.words === this.words;
  }

  toDOM() {
    return Object.assign(document.createElement("div"), { className: `under ${this.hue}`, textContent: this.words });
  }
}

/**
 * Finds a column of a line in the text. A column counts characters, where CodeMirror counts UTF-16 units.
 * @param {import("@codemirror/state").Line} line
 * @param {number} column
 */
export const positionIn = (line, column) => line.from + [...line.text].slice(0, column).join("").length;

/** @type {import("@codemirror/state").StateEffectType<Decorations>} */
export const setDecorations = StateEffect.define();

/**
 * @param {import("@codemirror/state").Text} text
 * @param {Decorations} decorations
 */
function placed(text, { lines, tints }) {
  const exists = (/** @type {[number, ...unknown[]]} */ [number]) => number >= 1 && number <= text.lines;
  const onLines = lines.filter(exists).map(([number, hue, words]) => {
    const line = text.line(number);
    if (words === null) return Decoration.line({ class: `lit ${hue}` }).range(line.from);
    return Decoration.widget({ widget: new WordsUnderLine(hue, words), block: true, side: 1 }).range(line.to);
  });
  const onCode = tints.filter(exists).flatMap(([number, column, endColumn, hue]) => {
    const line = text.line(number);
    const [from, to] = [positionIn(line, column), endColumn === null ? line.to : positionIn(line, endColumn)];
    return from < to ? [Decoration.mark({ class: `tint ${hue}` }).range(from, to)] : [];
  });
  return Decoration.set([...onLines, ...onCode], true);
}

/** They move with the text until the page has new ones, which it does not have while the text does not parse. */
const FIELD = StateField.define({
  create: () => Decoration.none,
  update(decorations, { effects, changes, newDoc }) {
    const given = effects.find((effect) => effect.is(setDecorations));
    return given ? placed(newDoc, given.value) : decorations.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export const DECORATIONS = [FIELD, THEME];
