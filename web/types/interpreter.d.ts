// What wasm-bindgen generates for src/bin/interpreter.rs, so that tsc can check web/api/ without a build.
export default function init(options: { module_or_path: URL | BufferSource }): Promise<unknown>;
export function answer(request: Uint8Array): Uint8Array;
