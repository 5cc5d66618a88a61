// Node 20 has a code cache for scripts but not for modules. So the entry's code moves into a script,
// and the entry becomes a module that runs it (src/cli/code-cache.ts) and exports what it did before.
import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';

export const asCachedScript = {
  name: 'cached-script',
  writeBundle({ dir }, bundle) {
    const entry = Object.values(bundle).find(({ isEntry }) => isEntry);
    // The script gets a copy of any chunk that it imports, which is harmless only for the bundler's helpers.
    const copied = entry.imports.filter((name) => name in bundle && !name.includes('rolldown-runtime'));
    assert.deepEqual(copied, []);

    // A script from the cache has neither import() nor import.meta, so the module lends it its own.
    const script = entry.fileName.replace(/\.js$/, '.script.js');
    const [{ text }] = buildSync({
      stdin: { contents: entry.code.replace(/\bimport\((?=")/g, 'importModule('), resolveDir: dir },
      bundle: true,
      platform: 'node',
      packages: 'external',
      define: { 'import.meta.url': 'moduleUrl' },
      banner: { js: `(function (module, require, importModule, moduleUrl) { 'use strict';` },
      footer: { js: '})' },
      write: false,
    }).outputFiles;
    // One wide letter, in a pattern, would make all of the source take twice the room and be slow to decode.
    const escape = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
    writeFileSync(join(dir, script), text.replace(/[^\0-\x7f]/g, escape));

    // The exports are copied once, so no chunk may import a variable that is assigned later.
    const names = entry.exports.map((name, at) => ({ name, local: `$${at}` }));
    // Each further module that is loaded costs a hundredth of a short run.
    const loader = readFileSync(join(dir, 'code-cache.js'), 'utf8');
    rmSync(join(dir, 'code-cache.js'));
    writeFileSync(
      join(dir, entry.fileName),
      `const { createRequire } = process.getBuiltinModule('node:module');
${loader}
export const cachedScript = openScript(new URL('${script}', import.meta.url));
const module = {};
cachedScript.script.runInThisContext()(module, createRequire(import.meta.url), (name) => import(name), import.meta.url);
const { ${names.map(({ name, local }) => `${name}: ${local}`).join(', ')} } = module.exports;
export { ${names.map(({ name, local }) => `${local} as ${name}`).join(', ')} };
`,
    );
  },
};
