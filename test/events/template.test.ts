import { expect, it } from 'vitest';
import { templateOf } from '../../src/events/template.js';

it('leaves out an id that stands in quotes within quotes', () => {
  const message = `reading the log failed: "container \\"${'ab12'.repeat(16)}\\" is gone"`;
  expect(templateOf('Reading failed', message)).toBe('Reading failed: reading the log failed: …');
});
