// Bundled apart from the editor, so that a Rust program does not pay for it.
export { python } from "@codemirror/legacy-modes/mode/python";
