import { expect, it } from 'vitest';
import { TextBody } from '../../src/parsers/fields.js';

it.each([
  ['a quoted string', String.raw`"m" a="x \"y\" b=2" b=3`, 'x "y" b=2'],
  ['Go escapes', String.raw`"m" a="\a\v\x1b\xc3\xa9\u00e9\U0001F600\\"`, '\x07\v\x1béé😀\\'],
  ['a bare value', '"m" a=Running b=3', 'Running'],
  ['a Go struct', '"m" a=&{ID:1 Type:x=y} b=3', '&{ID:1 Type:x=y}'],
  ['a Go list', '"m" a=[ns/a ns/b] b=3', '[ns/a ns/b]'],
  ['JSON', '"m" a={"k":"} b=1"} b=3', '{"k":"} b=1"}'],
  ['a block', '"m" a=<\n\tone\n\t b=2\n > b=3', 'one\n b=2'],
  ['a cut string', String.raw`"m" a="x \"y\"`, 'x "y"'],
  ['lost escapes', '"m" a="Get "https://api": refused" b=3', 'Get "https://api": refused'],
])('reads %s', (_name, body, value) => {
  const pairs = new TextBody(body);
  expect([pairs.get('b'), pairs.get('a'), pairs.get('c')]).toEqual([
    body.endsWith('b=3') ? '3' : null,
    value,
    null,
  ]);
});

it('takes a printf body that starts with a quote as all message', () => {
  const { message, fields } = new TextBody('"web" is not ready');
  expect([message, fields]).toEqual(['"web" is not ready', []]);
});
