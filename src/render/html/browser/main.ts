// The page's script. It reads everything from the markup, and writes none but the axis, from numbers.
import { Chart } from './chart.js';
import { bindFilter } from './filter.js';
import { bindKeys } from './keys.js';
import { followLinks } from './links.js';
import { bindPointer } from './pointer.js';

document.documentElement.classList.add('live');
const lanes = document.getElementById('lanes');
const chart = lanes && new Chart(lanes);
if (chart) bindPointer(chart);
bindKeys(chart);
bindFilter();
followLinks(chart);
