// Runs the built command on its arguments, and saves the code that V8 compiled on the way.
import { syncBuiltinESMExports } from 'node:module';
import v8 from 'node:v8';

// V8 takes a cache only under the flags that it was saved with, and a run changes some.
v8.setFlagsFromString = () => undefined;
syncBuiltinESMExports();

const { cachedScript, main } = await import('../dist/cli.js');
await main();
cachedScript.save();
