import { afterAll, beforeAll, expect, test } from 'vitest';
import { multiplied, poisoned, sample } from '../render/html/reports.js';
import { klf } from '../support/cli.js';
import { eventually, focused, launch, openPage } from './chromium.js';

let browser, race;
beforeAll(async () => {
  [browser, race] = await Promise.all([launch(), sample('started-after-delete')]);
});
afterAll(() => browser?.close());

const open = (report, options) => openPage(browser, report, options);
const pullBar = (page, lane = '') => page.locator(`${lane} rect[fill*=pulling]`).first().boundingBox();

test('the built program draws a deletion inside the pull', async () => {
  const page = await open(klf(['samples/started-after-delete.log', '-o', 'html']).stdout);
  const pull = await pullBar(page);
  const deletion = await page.locator('a:has-text("deletion arrives") circle').boundingBox();
  expect(deletion.x).toBeGreaterThan(pull.x);
  expect(deletion.x).toBeLessThan(pull.x + pull.width);
});

test('buttons, keys, the wheel and a drag move the view', async () => {
  const page = await open(race);
  const whole = await pullBar(page);
  const scale = async () => (await pullBar(page)).width / whole.width;
  await page.getByLabel('Zoom in').click();
  await eventually(scale).toBeCloseTo(2, 1);

  await page.locator('rect[fill*=pulling]').first().scrollIntoViewIfNeeded();
  const { x, y } = await pullBar(page);
  await page.keyboard.press('ArrowRight');
  expect((await pullBar(page)).x).toBeLessThan(x);
  await page.keyboard.press('ArrowLeft');
  await page.mouse.move(700, y);
  await page.mouse.down();
  await page.mouse.move(760, y, { steps: 3 });
  await page.mouse.up();
  expect((await pullBar(page)).x).toBeCloseTo(x + 60, 0);

  await page.keyboard.press('0');
  expect(await scale()).toBeCloseTo(1);
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -100);
  await eventually(scale).toBeGreaterThan(1.2);
});

test('a dot leads to its line, and a lane to its timeline', async () => {
  const page = await open(race);
  await page.locator('a:has-text("deletion arrives") circle').click();
  expect(await page.locator('li:target').innerText()).toContain('deletion arrives');
  await page.locator('.lane:has(circle) .labels a').first().click();
  await eventually(() => page.locator('.story:target').innerText()).toContain('pulling image');
});

test('a link opens a folded finding', async () => {
  const report = multiplied(race, 3);
  const page = await open(report, { hash: `#finding-${report.findings.at(-1).id}` });
  expect(await page.locator('.finding:target .evidence').isVisible()).toBe(true);
  expect(await focused(page)).toContain('copy-2-pod');
});

test('the keyboard reaches the filter, the lanes and the findings', async () => {
  const page = await open(multiplied(race, 3));
  await page.keyboard.type('/COPY-1-');
  expect(await page.locator('#matches').innerText()).toBe('1 of 3 findings, 1 of 3 pods');
  expect(await page.locator('.lane:visible').count()).toBe(1);
  for (const key of ['Tab', 'c', 'ArrowDown']) await page.keyboard.press(key);
  expect(await focused(page)).toContain('copy-1-pod');
  await page.keyboard.press('j');
  await page.keyboard.press('Enter');
  expect(await page.locator('.finding[open]:visible').innerText()).toContain('copy-1-pod');
});

test('the theme follows the system until it is switched', async () => {
  const page = await open(race, { colorScheme: 'dark' });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect(await background()).toBe('rgb(14, 17, 22)');
  await page.keyboard.press('t');
  expect(await background()).toBe('rgb(246, 247, 249)');
});

test('without scripts the chart and the evidence show, and dead controls do not', async () => {
  const page = await open(race, { javaScriptEnabled: false });
  expect((await pullBar(page)).width).toBeGreaterThan(50);
  expect(await page.locator('.finding .evidence').isVisible()).toBe(true);
  expect(await page.locator('button:visible, input:visible').count()).toBe(0);
});

test('hostile text shows as text, and fits a narrow window', async () => {
  const page = await open(poisoned(multiplied(race, 2, 2)), { viewport: { width: 380, height: 700 } });
  expect(await page.locator('.finding').first().textContent()).toContain('<img src=x onerror=alert(1)>');
  expect(await page.locator('img, script').count()).toBe(1);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(380);
});

test('with 2,000 pods a zoom redraws only the lanes in sight, and the rest catch up', async () => {
  const page = await open(multiplied(race, 2000));
  const widths = () =>
    page.$$eval('rect[fill*=pulling]', (bars) => bars.map((bar) => parseFloat(bar.getAttribute('width'))));
  const [whole] = await widths();
  const zoomed = async () => (await widths()).filter((width) => width > whole * 1.5).length;
  await page.keyboard.press('+');
  await eventually(zoomed).toBeGreaterThan(0);
  expect(await zoomed()).toBeLessThan(100);
  await page.locator('#lane-pod-2000').scrollIntoViewIfNeeded();
  await eventually(async () => (await widths()).at(-1)).toBeCloseTo(whole * 2);
});
