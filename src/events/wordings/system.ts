// What systemd and the kernel say of the machine, its kubelet and its runtime.
import { serviceWithTitle } from '../../vocabulary/services.js';
import type { Wording } from '../wording.js';

export const SYSTEM: Wording[] = [
  {
    starts: ['Stopping '],
    read: ({ text }) => {
      const service = serviceWithTitle(text.slice('Stopping '.length));
      if (service === 'kubelet') return { kind: 'kubelet-stopping' };
      return service ? { kind: 'runtime-stopping', runtime: service } : null;
    },
  },
  {
    starts: ['Started '],
    read: ({ text }) => {
      const runtime = serviceWithTitle(text.slice('Started '.length));
      return runtime && runtime !== 'kubelet' ? { kind: 'runtime-started', runtime } : null;
    },
  },
  { starts: ['Linux version ', '-- Boot ', '-- Reboot --'], read: () => ({ kind: 'boot' }) },
];
