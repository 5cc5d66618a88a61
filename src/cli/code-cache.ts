// Compiling is a large part of a short run, so the build saves V8's compiled code beside the script.
// It is read from nowhere else, so whoever can change it can change the script too. A run never writes it.
// An `import` of these would load all that they export, such as the file streams.
const { readFileSync, statSync, writeFileSync } = process.getBuiltinModule('node:fs');
const { fileURLToPath } = process.getBuiltinModule('node:url');
const { Script } = process.getBuiltinModule('node:vm');
const { crc32 } = process.getBuiltinModule('node:zlib');

const STAMP_BYTES = 4;

export function openScript(url: URL) {
  const filename = fileURLToPath(url);
  const source = readFileSync(filename);
  const cachePath = `${filename}.cache`;

  /** V8 would run damaged code, or that of another source of the same length, or of another build of Node. */
  function stampOf(code: Buffer): Buffer {
    const node = [process.version, process.platform, process.arch, statSync(process.execPath).size].join();
    return Buffer.from(Uint32Array.of(crc32(code, crc32(source, crc32(node)))).buffer);
  }

  function savedCode(): Buffer | undefined {
    try {
      const saved = readFileSync(cachePath);
      const code = saved.subarray(STAMP_BYTES);
      return stampOf(code).equals(saved.subarray(0, STAMP_BYTES)) ? code : undefined;
    } catch {
      return undefined;
    }
  }

  /** This includes each function that has been called so far. */
  function save(): void {
    const code = script.createCachedData();
    writeFileSync(cachePath, Buffer.concat([stampOf(code), code]), { mode: 0o644 });
  }

  const script = new Script(source.toString(), { filename, cachedData: savedCode() });
  return { script, save };
}
