// Node exits 1 if a module is missing, and a CI gate would take that for findings.
export const cli = await import('../dist/cli.js').catch((error) => {
  console.error(`klf: it is not built, or not whole. In its clone, run "npm ci". ${error.message}`);
  process.exit(2);
});
