// Node 20 cannot import TypeScript, so the page's writer is bundled in memory first.
import { writeFileSync } from 'node:fs';
import { build } from 'rolldown';
import { viteImportGlobPlugin } from 'rolldown/experimental';

const { output } = await build({
  input: 'scripts/rules-page.ts',
  platform: 'node',
  plugins: [viteImportGlobPlugin()],
  write: false,
});
const { rulesPage } = await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);
writeFileSync('docs/rules.md', rulesPage());
