// Stands for the loader that Emscripten writes, so that the types can be checked without a build.
export interface Wasm {
  HEAPU8: Uint8Array;
  UTF8ToString(address: number): string;
  addFunction(callback: (...values: number[]) => void, signature: string): number;
  [exported: `_${string}`]: (...values: (number | bigint)[]) => number;
}

export default function createModule(options: { wasmBinary: Uint8Array }): Promise<Wasm>;
