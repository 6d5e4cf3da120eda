// What wasm-bindgen generates for src/bin/service/, so that tsc can check web/api/ without a build.
export default function init(options: { module_or_path: URL | BufferSource }): Promise<unknown>;

type ModuleFunction = (input: Uint8Array) => Uint8Array;

/** Provides all that a call may have to wait for. */
export interface Host {
  module(name: "checker" | "interpreter" | "unpacker"): ModuleFunction | Promise<ModuleFunction>;
  /** Gives the answers to the first few calls of a batch. Without it, a scene with Python is refused. */
  runPython?(batch: string): Promise<string[]>;
  /** Hears how much of the work is done. */
  report?(done: number): void;
}

export function callAtOnce(name: string, given: unknown[], host: Host): string;
export function call(name: string, given: unknown[], host: Host): Promise<string>;
export function serve(request: Uint8Array, file: Uint8Array, host: Host): Promise<Uint8Array>;
