// <code-editor language grows text marks line decorations reveal> holds a text area, which works by itself. Once CodeMirror has loaded, that takes its place,
// and types into the text area, so that the page hears of an edit in one way only.

/** @typedef {ReturnType<typeof import("../editor/editor.js").createEditor>} Editor */

class CodeEditor extends HTMLElement {
  static observedAttributes = ["text", "marks", "line", "decorations", "reveal"];
  /** @type {Editor | undefined} */
  editor;
  isOutdated = false;

  async connectedCallback() {
    // If it cannot be fetched, the text area stays.
    const load = (/** @type {string} */ file) => import(new URL(file, document.baseURI).href).catch(() => undefined);
    /** @type {[typeof import("../editor/editor.js") | undefined, typeof import("../editor/python-mode.js") | undefined]} */
    const [module, mode] = await Promise.all([
      load("editor.js"),
      this.getAttribute("language") === "python" ? load("python-mode.js") : undefined,
    ]);
    const area = this.querySelector("textarea");
    if (!module || !area || !this.isConnected || this.editor) return;
    const [hadFocus, caret] = [document.activeElement === area, area.selectionStart];
    // In a shadow root, CodeMirror's styles need no inline style sheet, which the page's policy forbids.
    const root = this.shadowRoot ?? this.attachShadow({ mode: "open", delegatesFocus: true });
    this.editor = module.createEditor(root, area, mode?.python);
    this.attributeChangedCallback();
    if (hadFocus) this.editor.focusAt(caret);
  }

  disconnectedCallback() {
    this.editor?.destroy();
    this.editor = undefined;
  }

  attributeChangedCallback() {
    // The page sets the attributes one after the other, and perhaps in answer to an edit that is still under way.
    if (this.isOutdated) return;
    this.isOutdated = true;
    queueMicrotask(() => {
      this.isOutdated = false;
      this.editor?.show(
        this.getAttribute("text") ?? "",
        JSON.parse(this.getAttribute("marks") ?? "[]"),
        Number(this.getAttribute("line")),
        this.getAttribute("decorations") ?? "",
        Number(this.getAttribute("reveal")),
      );
    });
  }
}

customElements.define("code-editor", CodeEditor);
