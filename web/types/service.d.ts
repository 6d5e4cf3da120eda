// What wasm-bindgen generates for src/bin/service/, so that tsc can check web/api/ without a build.
export default function init(options: { module_or_path: URL | BufferSource }): Promise<unknown>;

type ModuleFunction = (input: Uint8Array) => Uint8Array;

/** Provides all that a call may have to wait for. */
export interface Host {
  module(name: "checker" | "interpreter" | "unpacker"): ModuleFunction | Promise<ModuleFunction>;
  /** Gives the answers to the first few calls of a batch. Without it, a scene with Python is refused. */
  runPython?(batch: string): Promise<string[]>;
  /** Hears how much of the work is done, and how much there is in all if that is known. Giving false stops the work. */
  report?(done: number, total?: number): boolean | void;
  /** The number of helpers that can mark hand-ins side by side. */
  helpers?: number;
  /** Passes a request on to `help`, and gives its reply. */
  askHelper?(index: number, request: Uint8Array): Promise<Uint8Array>;
}

export function callAtOnce(name: string, given: unknown[], host: Host): string;
export function call(name: string, given: unknown[], host: Host): Promise<string>;
export function serve(request: Uint8Array, file: Uint8Array, host: Host): Promise<Uint8Array>;
export function help(index: number, request: Uint8Array, host: Host): Promise<Uint8Array>;
