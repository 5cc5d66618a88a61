import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderJira } from '../../../src/render/ticket/jira.js';
import { full, hostileReport, SEEDED } from './reports.js';

test('writes headings, facts, evidence and links in wiki markup', () => {
  const text = renderJira(full);
  expect(text).toContain('h2. What happened');
  expect(text).toContain('\n* *Node:* ');
  expect(text).toContain('{noformat}\n# first failure');
  expect(text).toMatch(
    /\[kubernetes\/kubernetes (\d+)\|https:\/\/github.com\/kubernetes\/kubernetes\/issues\/\1\]/,
  );
});

test.each([
  ['[~bob]', '{{&#91;\\~bob&#93;}}'],
  ['OPS-12', '{{OPS\\-12}}'],
  ['a\\b', '{{a&#92;b}}'],
  ['color:red', '{{&#99;olor:red}}'],
  ['`quote`', '{{&#113;uote}}'],
  ['`app`', '{{&#97;pp}}'],
  ['kubelet:x', '{{&#107;ubelet:x}}'],
  ['(y)', '\\(y)'],
  ['http://host', '{{http&#58;//host}}'],
])('%s stays text', (advice, written) => {
  const incidents = [{ ...full.incidents[0], advice }];
  expect(renderJira({ ...full, incidents })).toContain(`*Next:* ${written}\n`);
});

test('no string can break out, mention or link', () => {
  fc.assert(
    fc.property(hostileReport, (report) => {
      const text = renderJira(report);
      expect(text.match(/[\0-\t\v-\x1f\x7f-\x9f\u2028\u202e]|\p{Cs}|\[~|\{code/iu)?.[0]).toBeUndefined();
      const outside = text.replace(/^\{noformat\}\n(?:(?!.*\{noformat).*\n)+\{noformat\}$/gim, '');
      const bare = outside
        .replace(/\[[\w/ .-]+\|https:\/\/github\.com\/(?!evil)[\w/.-]+\]/g, '')
        .replace(/\{\{([^{}|\n]+)\}\}/g, '=$1=')
        .replace(/^h[23]\. |^\* /gm, '')
        .replace(/^\*[\w ,]+:\*/gm, '')
        .replace(/&#\d+;|\\[-*_+^~?#()]/g, '%');
      const markup = /[{}[\]<>@!\\*_+^~?#&]|:\/\/|GH-1|[:;]\)|\(y\)|^(?:bq|h\d)\.|^-|^[^|].*\|/;
      expect(bare.split('\n').filter((line) => markup.test(line))).toEqual([]);
      for (const table of bare.match(/(?:^\|.*\n)+/gm) ?? []) {
        const widths = table
          .trim()
          .split('\n')
          .map((row) => row.split(/\|+/).length);
        expect(new Set(widths).size).toBe(1);
      }
    }),
    SEEDED,
  );
}, 60_000);
