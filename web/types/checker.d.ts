// What wasm-bindgen generates for src/bin/checker.rs, so that tsc can check web/api/ without a build.
export default function init(options: { module_or_path: URL | BufferSource }): Promise<unknown>;
export function compile(source: Uint8Array): Uint8Array;
