// The WebAssembly module's few exports, as one function. See src/browser/exports.rs.

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  answer(): number;
  part(index: number): number;
  part_length(index: number): number;
}

export type Reply = { result: unknown } | { error: string; help: string | null };

export async function instantiate(wasm: BufferSource): Promise<(method: string, params: object) => Reply> {
  // It imports nothing, so it can reach nothing but what it is sent.
  const engine = (await WebAssembly.instantiate(wasm)).instance.exports as unknown as Exports;
  const memory = (at: number, length: number) => new Uint8Array(engine.memory.buffer, at >>> 0, length >>> 0);

  return (method, params) => {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    let count = 0;
    const give = (bytes: Uint8Array) => {
      memory(engine.reserve(bytes.length), bytes.length).set(bytes);
      return { $part: count++ };
    };
    const request = JSON.stringify({ method, params, seed }, (_, value) =>
      value instanceof Uint8Array ? give(value) : value,
    );
    give(new TextEncoder().encode(request));
    const take = (index: number) => memory(engine.part(index), engine.part_length(index)).slice();
    const reply = new TextDecoder().decode(take(engine.answer()));
    return JSON.parse(reply, (_, value) => (typeof value?.$part === "number" ? take(value.$part) : value));
  };
}
