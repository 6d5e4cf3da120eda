// What wasm-bindgen generates for src/bin/service.rs, so that tsc can check web/api/ without a build.
export default function init(options: { module_or_path: URL | BufferSource }): Promise<unknown>;
export function solve(scene: unknown): string;
export function trace(scene: unknown, from: unknown, count: unknown): string;
export function counterexample(scene: unknown): string;
export function shrink(scene: unknown): string;
export function link(scene: unknown): string;
export function read(bytes: Uint8Array, options: unknown): string;
export function exportScene(scene: unknown, kind: unknown): string;
export function exercise(order: unknown): string;
export function mark(links: unknown, options: unknown): string;
export function serve(request: Uint8Array, file: Uint8Array, progress: (steps: number) => void): Uint8Array;
export function plugIn(name: string, module: (input: Uint8Array) => Uint8Array): void;
export function wantedPart(): "checker" | "unpacker" | undefined;
export function allowPython(isAllowed: boolean): void;
export function wantsPython(): boolean;
export function nextQuestion(answers: string[], progress: (done: number) => void): string | undefined;
export function forgetPython(): void;
