import { afterAll, beforeAll, expect, test } from 'vitest';
import { groupBy } from '../../src/common/collections.js';
import { multiplied, sample } from '../render/html/reports.js';
import { eventually, focused, launch, openPage } from './chromium.js';

let browser, race, backOff;
beforeAll(async () => {
  [browser, race, backOff] = await Promise.all([
    launch(),
    sample('started-after-delete'),
    sample('teardown-backoff'),
  ]);
});
afterAll(() => browser?.close());

const open = (report, options) => openPage(browser, report, options);
const texts = (page, selector) => page.locator(`${selector}:visible`).allTextContents();
const press = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};
const cutOff = (page, selector) =>
  page.$$eval(selector, (boxes) =>
    boxes
      .filter((box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 1)
      .map((box) => box.textContent),
  );

/** A finding for each change, on a pod of its own, with the ids f0, f1 and so on. A rule makes an incident. */
function reportOf(changes, nodes = 1) {
  const report = multiplied(race, changes.length, nodes);
  report.findings.forEach((finding, at) => {
    Object.assign(finding, { id: `f${at}`, severity: 'error', status: 'ended', harm: 'part' }, changes[at]);
    report.pods[at].findings = [finding.id];
  });
  const rootOf = (finding) => report.findings.find(({ id }) => id === finding.causedBy) ?? finding;
  const byRoot = groupBy(report.findings, (finding) => rootOf(finding).rule);
  report.incidents = Array.from(byRoot, ([id, findings]) => ({
    ...race.incidents[0],
    id,
    severity: findings[0].severity,
    status: findings[0].status,
    nodes: [...new Set(findings.map(({ node }) => node))],
    findings: findings.map((finding) => finding.id),
  }));
  return report;
}
const manyKinds = () => reportOf(Array.from({ length: 40 }, (_, at) => ({ rule: `rule-${at}` })));

test('what is still failing is marked, and can be filtered for', async () => {
  const page = await open(
    reportOf([
      { rule: 'crash', status: 'ongoing' },
      { rule: 'mount', status: 'ongoing' },
      { rule: 'pull', status: 'recovered' },
      { rule: 'probe' },
      { rule: 'blip', status: 'ongoing', severity: 'info' },
    ]),
  );
  expect(await page.innerText('h1')).toContain('2 incidents still failing');
  expect(await texts(page, '.incident .failing')).toHaveLength(2);
  expect(await texts(page, '.finding .failing')).toHaveLength(2);
  expect(await texts(page, '.labels b')).toHaveLength(2);
  await page.check('#only-failing');
  expect(await texts(page, '.incident .rule')).toEqual(['1. error · crash', '2. error · mount']);
  expect(await page.innerText('#matches')).toBe('2 of 5 findings, 2 of 5 pods');
  await page.keyboard.type('f/still failing');
  expect(await page.isChecked('#only-failing')).toBe(false);
  expect(await texts(page, '.finding .rule')).toEqual(['error · crash', 'error · mount']);
});

test('a match stays under its own cause, and stands alone without its like', async () => {
  const page = await open(
    reportOf([
      { rule: 'oom', summary: 'wanted' },
      { rule: 'outage' },
      { rule: 'job', summary: 'wanted', causedBy: 'f1' },
      { rule: 'probe' },
      { rule: 'probe', summary: 'wanted' },
    ]),
  );
  await page.fill('#filter', 'wanted');
  expect(await texts(page, ':is(.finding .rule, .symptoms > small, .alike > summary)')).toEqual([
    'error · oom',
    'error · outage',
    'Which led to',
    'error · job',
    'error · probe',
  ]);
  expect(await texts(page, '.context .rule')).toEqual(['error · outage']);
  expect(await page.innerText('#matches')).toContain('3 of 5 findings');
  await page.fill('#filter', '');
  expect(await texts(page, '.alike:not([open]) > summary')).toEqual(['1 more like it']);
});

test('two pods with one fault each keep their own symptom under a filter', async () => {
  const page = await open(
    reportOf([
      { rule: 'oom' },
      { rule: 'oom' },
      { rule: 'crash', causedBy: 'f0' },
      { rule: 'crash', causedBy: 'f1' },
    ]),
  );
  await page.fill('#filter', 'crash');
  const shown = await page.locator('.finding:visible').evaluateAll((all) => all.map(({ id }) => id));
  expect(shown).toEqual(['finding-f0', 'finding-f2', 'finding-f1', 'finding-f3']);
});

test('the nodes lie side by side, in an incident and in the chart', async () => {
  const page = await open(reportOf([{ node: 'worker-1' }, { node: 'worker-2' }], 3));
  expect(await texts(page, '.side-by-side > [title]')).toEqual(['worker-1', 'worker-2']);
  expect((await texts(page, '.labels a:first-child')).slice(0, 3)).toEqual([
    'worker-1',
    'worker-2',
    'worker-0',
  ]);
});

test('under a filter every link to a section leads to it', async () => {
  const page = await open(reportOf([{ rule: 'a' }, { rule: 'b' }], 2));
  await page.fill('#filter', 'copy-1');
  for (const link of await page.locator('.links a').all()) {
    await link.click();
    const { y } = await page.locator('section:target > h2').boundingBox();
    expect(y).toBeGreaterThan(0);
    expect(y).toBeLessThan(page.viewportSize().height);
  }
  expect(await page.inputValue('#filter')).toBe('copy-1');
});

test("kubectl's words for a fault find it", async () => {
  const page = await open(reportOf([{ rule: 'crash-loop' }, { rule: 'oom-killed' }]));
  await page.fill('#filter', 'CrashLoopBackOff');
  expect(await texts(page, '.finding .rule')).toEqual(['error · crash-loop']);
  await page.fill('#filter', 'OOMKilled');
  expect(await texts(page, '.finding .rule')).toEqual(['error · oom-killed']);
});

test.each([
  ['a finding', manyKinds],
  ['one that was folded', () => reportOf(Array(40).fill({}))],
])('clearing the filter keeps the place of %s', async (_, report) => {
  const page = await open(report());
  await page.fill('#filter', 'copy-25');
  const summary = page.locator('#finding-f25 > summary');
  await summary.click();
  const { y } = await summary.boundingBox();
  await press(page, '/', 'Escape');
  expect(await texts(page, '.finding')).toHaveLength(40);
  await eventually(async () => Math.abs((await summary.boundingBox()).y - y)).toBeLessThan(3);
});

test('+ keeps the chosen lane in place, whatever the pointer crosses on its way', async () => {
  const report = reportOf([{}, {}]);
  const { end } = report.time;
  Object.assign(report.findings[0], {
    first: end,
    last: end,
    evidence: [{ ...race.findings[0].evidence[0], time: end }],
  });
  const page = await open(report, { viewport: { width: 1280, height: 1400 } });
  const span = page.locator('#lane-pod-2 .span');
  const before = await span.boundingBox();
  const button = await page.getByLabel('Zoom in').boundingBox();
  await page.mouse.click(button.x, before.y + before.height / 2);
  await page.mouse.move(button.x + 5, button.y + 5, { steps: 20 });
  await page.mouse.down();
  await page.mouse.up();
  const after = await span.boundingBox();
  expect(after.width).toBeGreaterThan(before.width * 1.5);
  expect(after.x).toBeCloseTo(before.x, 0);
});

test('a wait can be read by touch', async () => {
  const page = await open(backOff, { hasTouch: true, viewport: { width: 700, height: 1800 } });
  await page
    .locator('.retries rect:has-text("A wait of 1m4s")')
    .first()
    .tap({ position: { x: 40, y: 6 } });
  expect(await page.innerText('#readout')).toContain('A wait of 1m4s');
});

test('the waits can be read by keyboard', async () => {
  const page = await open(backOff);
  await page.keyboard.type('/teardown-backoff');
  await press(page, 'Enter', 'c', 'ArrowDown', 'ArrowDown');
  expect(await page.innerText('#readout')).toContain('Waits of 500ms, 1s, 2s');
});

test.each(['light', 'dark'])('coloured text has a contrast of 4.5 in the %s theme', async (colorScheme) => {
  const report = reportOf([{ rule: 'a' }, { rule: 'b', severity: 'warning' }]);
  const page = await open(report, { colorScheme });
  const ratios = await page.$$eval('.story .chip', (chips) => {
    const canvas = document.createElement('canvas').getContext('2d', { willReadFrequently: true });
    const luminance = (...layers) => {
      for (const colour of layers) {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
      }
      const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(
        (c) => ((c / 255 + 0.055) / 1.055) ** 2.4,
      );
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    // A chip's tint over each ground that text can lie on.
    return chips.flatMap((chip) =>
      ['page', 'panel', 'inset', 'chosen'].map((ground) => {
        document.body.style.background = `var(--${ground})`;
        const { color, backgroundColor } = getComputedStyle(chip);
        const ratio =
          luminance(color) / luminance(getComputedStyle(document.body).backgroundColor, backgroundColor);
        return Math.max(ratio, 1 / ratio);
      }),
    );
  });
  expect(ratios.length).toBeGreaterThan(0);
  expect(Math.min(...ratios)).toBeGreaterThanOrEqual(4.5);
});

test('Back returns to the link, with the filter applied', async () => {
  const page = await open(manyKinds());
  await page.fill('#filter', 'rule-2');
  await page.click('#finding-f25 > summary');
  const link = page.locator('#finding-f25').getByText("The pod's timeline");
  await link.scrollIntoViewIfNeeded();
  const { y } = await link.boundingBox();
  await link.click();
  await eventually(() => page.isVisible('.story:target .steps')).toBe(true);
  await page.fill('#filter', '');
  await page.goBack();
  await eventually(() => page.innerText('#matches')).toContain('11 of 40 findings');
  await eventually(async () => Math.abs((await link.boundingBox()).y - y)).toBeLessThan(3);

  await page.goto('about:blank');
  await page.goBack();
  expect(await page.inputValue('#filter')).toBe('rule-2');
  expect(await texts(page, '.finding')).toHaveLength(11);
});

test('Back returns to the same lane and zoom', async () => {
  const page = await open(manyKinds());
  const dot = page.locator('#lane-pod-35 circle').first();
  await page.locator('#lane-pod-35').scrollIntoViewIfNeeded();
  await press(page, '+');
  await dot.hover();
  const place = await dot.boundingBox();
  await dot.click();
  await eventually(() => page.isVisible('li:target')).toBe(true);
  await press(page, '0');
  await page.goBack();
  await eventually(() => dot.boundingBox()).toMatchObject({
    x: expect.closeTo(place.x, -1),
    y: expect.closeTo(place.y, -1),
  });
});

test('j and k go on from where a link led', async () => {
  const page = await open(manyKinds(), { hash: '#finding-f20:1' });
  await press(page, 'j');
  expect(await focused(page)).toContain('rule-21');
  await page.locator('#finding-f20').getByText('Show in the chart').click();
  await eventually(() => focused(page)).toMatch(/^copy-20-pod /);
  await press(page, 'k');
  expect(await focused(page)).toContain('rule-19');
});

test('Enter leaves the filter box, and Escape clears it too', async () => {
  const page = await open(manyKinds());
  await page.keyboard.type('/rule-33');
  await press(page, 'Enter', 'j');
  expect(await focused(page)).toContain('rule-33');
  await press(page, '/', 'Escape', 'j');
  expect(await focused(page)).toContain('rule-0');
  expect(await page.inputValue('#filter')).toBe('');
});

const shortestArc = (page) => page.locator('.retries rect:has-text("A wait of 500ms")').first();

test("+ keeps a back-off's short waits in view", async () => {
  const page = await open(backOff);
  const before = await shortestArc(page).boundingBox();
  await press(page, '+', '+', '+', '+', '+');
  await eventually(async () => (await shortestArc(page).boundingBox()).width).toBeGreaterThan(
    before.width * 2,
  );
  expect((await shortestArc(page).boundingBox()).x).toBeCloseTo(before.x, -1);
});

test.each([
  ['z', (page) => press(page, 'z')],
  [
    'a double-click',
    (page) =>
      page
        .locator('.retries rect')
        .last()
        .dblclick({ position: { x: 40, y: 6 } }),
  ],
])('%s closes in on the short waits, and an arc tells its wait', async (_, closeIn) => {
  const page = await open(backOff);
  await eventually(() => page.locator('.pin text[dx]').count()).toBeGreaterThan(0);
  await closeIn(page);
  await eventually(async () => (await shortestArc(page).boundingBox()).width).toBeGreaterThan(12);
  const { x, y, width, height } = await shortestArc(page).boundingBox();
  // An arc is the upper half of its box.
  await page.mouse.move(x + width / 2, y + height / 6);
  expect(await page.innerText('#readout')).toContain('A wait of 500ms');
  expect(page.url()).not.toContain('#');
});

test('on a phone no panel or name is cut off', async () => {
  const report = reportOf([{ rule: 'succeeded-after-runtime-error', status: 'ongoing' }, {}], 2);
  report.pods[0].name = 'cluster-version-operator-849b4dcf9c-dl6zb-and-a-little-more';
  const page = await open(report, { viewport: { width: 360, height: 2400 } });
  expect(await cutOff(page, '.panel, dd, .labels a, .labels a > *')).toEqual([]);
});

test('printing unfolds the findings and shows every lane, and then undoes it', async () => {
  const page = await open(manyKinds());
  await page.emulateMedia({ media: 'print' });
  expect(await cutOff(page, '#lanes')).toEqual([]);
  const shown = () =>
    page.$$eval('.finding dl', (all) => all.filter((each) => each.checkVisibility()).length);
  expect(await shown()).toBe(40);
  await press(page, '+');
  const widthOf = () => document.querySelector('#lane-pod-1 .span').getAttribute('width');
  const zoomed = parseFloat(await page.evaluate(widthOf));
  await page.evaluate(`addEventListener('beforeprint', () => (window.printed = (${widthOf})()))`);
  await page.pdf({ pageRanges: '1' });
  expect(parseFloat(await page.evaluate(() => window.printed))).toBeCloseTo(zoomed / 2);
  await page.emulateMedia({ media: 'screen' });
  expect(await shown()).toBe(2);
});

test('a link or a filter that matches nothing says so', async () => {
  const page = await open(race, { hash: '#finding-gone' });
  expect(await page.innerText('#status')).toContain('nothing at #finding-gone');
  await page.fill('#filter', 'no-such-pod');
  expect(await page.innerText('#status')).toBe('No finding, pod or node matches the filter.');
  await press(page, 'Escape');
  expect(await page.isVisible('#status')).toBe(false);
});

test("a finding shows its reason, its harm, the container's output and a known bug", async () => {
  const url = 'https://example.com/bugs/1';
  const page = await open(
    reportOf([
      {
        reason: 'disk is full',
        harm: 'node',
        containerOutput: { source: 'app/0.log', lines: ['starting', 'panic: no room'] },
        references: [url],
        knownBugs: [
          { url, about: 'a leak', state: 'open', fixedIn: [], hasFix: null, checked: '2024-01-01' },
        ],
      },
    ]),
  );
  expect(await page.innerText('.finding')).toMatch(
    /risk to the whole node.*Reason\s+disk is full.*starting\npanic: no room.*Known bug: a leak/s,
  );
});
