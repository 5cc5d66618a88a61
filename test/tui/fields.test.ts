import { expect, it } from 'vitest';
import { fieldLines } from '../../src/tui/fields.js';
import { textOf } from '../../src/tui/line.js';

const KLOG = 'May 23 10:00:00 node-1 kubelet[7]: I0523 10:00:00.000001 7 a.go:1] ';

it.each([
  ['printf', `${KLOG}Started it`, ['message  Started it']],
  ['pairs', `${KLOG}"Hi" pod="a/b"`, ['message  Hi', 'pod      a/b']],
  ['logrus', 'containerd[1]: time="2024" level=info msg="Hi"', ['time   2024', 'level  info', 'msg    Hi']],
  ['JSON', '{"msg":"Hi","pod":{"name":"a,b"}}', ['msg  Hi', 'pod  {', '       "name": "a,b"', '     }']],
  [
    'a Go struct',
    `${KLOG}"Hi" s="{A:[x], B:{}, C:{D:1,},}"`,
    [
      'message  Hi',
      's        {',
      '           A:[x],',
      '           B:{},',
      '           C:{',
      '             D:1',
      '           }',
      '         }',
    ],
  ],
  [
    'JSON cut short',
    `${KLOG}"Hi" s={"a":{"b":1`,
    ['message  Hi', 's        {', '           "a": {', '             "b": 1'],
  ],
])('takes apart %s', (_, record, rows) => {
  expect(fieldLines(record, 70).map(textOf)).toEqual(rows);
});

it("takes out the terminal's codes that unescaping brings back", () => {
  const rows = fieldLines(`${KLOG}"Hi" err="\\x1b[31mred"`, 70);
  expect(rows[1]).toMatch(/ \x1b\[39mred$/);
});
