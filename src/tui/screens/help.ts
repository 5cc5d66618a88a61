import { paint } from '../../render/text/style.js';
import { legend } from '../lane.js';
import { prose, type Screen } from '../screen.js';

const KEYS = `Everywhere
  ↑ ↓  j k     move; PgUp PgDn by a page; g G to the top and the bottom
  Enter  Esc   open, and go back
  Tab          switch between Incidents and Pods
  /  n N       search; next and previous match
  e E          next and previous finding
  L  v         the log, and the events, at this finding or pod
  w            write a ticket for this pod or finding to a new file
  ?  q         this help; quit
Incidents
  ← →  Space   fold and unfold; in a finding, ← → choose the evidence
  t            the timeline of the finding's pod or node
Pods
  + -  ← →     zoom and pan
  z  0         zoom to this pod's life, and to the whole log
  s            sort: arrival, worst, name, slowest start, slowest stop
  !            show only troubled pods
Timeline
  i            interleave the node's events
Events
  ← →  + -     earlier and later; a shorter and a longer time
Log
  :            go to a time
  !  p         only errors; only the selected pod, or this line's
  f            fold repeated lines
  s            the next file, at the same time
  ← →          scroll sideways`;

const LINES = [
  ...KEYS.split('\n').map((line) =>
    line.replace(/^.{1,15}/, (start) => paint(start, start === line ? 'bold' : 'key')),
  ),
  paint('Lanes', 'bold'),
  `  ${legend('pending', 'pulling', 'running', 'terminating', 'failing', 'mentioned')}`,
  `  ${legend('crash', 'error', 'warning', 'restart')} ${paint('of the kubelet', 'dim')}`,
];

export const helpScreen: Screen = ({ style }) => ({ name: 'Help', title: [], ...prose(LINES, style.width) });
