// Compiling is a large part of a short run, so the build saves V8's compiled code beside the script.
// It is read from nowhere else, so whoever can change it can change the script too. A run never writes it.
// An `import` of these would load all that they export, such as the file streams.
const { readFileSync, statSync, writeFileSync } = process.getBuiltinModule('node:fs');
const { fileURLToPath } = process.getBuiltinModule('node:url');
const { Script } = process.getBuiltinModule('node:vm');
const { crc32 } = process.getBuiltinModule('node:zlib');

const STAMP_BYTES = 4;

export class CachedScript {
  private readonly source: Buffer;
  private readonly cachePath: string;
  private readonly script: InstanceType<typeof Script>;

  constructor(url: URL) {
    const filename = fileURLToPath(url);
    this.source = readFileSync(filename);
    this.cachePath = `${filename}.cache`;
    this.script = new Script(this.source.toString(), { filename, cachedData: this.savedCode() });
  }

  get isFromCache(): boolean {
    return this.script.cachedDataRejected === false;
  }

  run(): unknown {
    return this.script.runInThisContext();
  }

  /** This includes each function that has been called so far. */
  save(): void {
    const code = this.script.createCachedData();
    writeFileSync(this.cachePath, Buffer.concat([this.stampOf(code), code]), { mode: 0o644 });
  }

  private savedCode(): Buffer | undefined {
    try {
      const saved = readFileSync(this.cachePath);
      const code = saved.subarray(STAMP_BYTES);
      return this.stampOf(code).equals(saved.subarray(0, STAMP_BYTES)) ? code : undefined;
    } catch {
      return undefined;
    }
  }

  /** V8 would run damaged code, or that of another source of the same length, or of another build of Node. */
  private stampOf(code: Buffer): Buffer {
    const node = [process.version, process.platform, process.arch, statSync(process.execPath).size].join();
    const stamp = Buffer.alloc(STAMP_BYTES);
    stamp.writeUInt32BE(crc32(code, crc32(this.source, crc32(node))));
    return stamp;
  }
}
