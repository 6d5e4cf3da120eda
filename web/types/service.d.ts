// What wasm-bindgen generates for src/bin/service.rs, so that tsc can check web/api/ without a build.
export default function init(options: { module_or_path: URL | BufferSource }): Promise<unknown>;
export function call(name: string, args: unknown[], bytes: Uint8Array): string;
export function serve(name: string, request: Uint8Array, file: Uint8Array, progress: (steps: number) => void): Uint8Array;
