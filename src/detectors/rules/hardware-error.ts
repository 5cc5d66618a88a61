import { DAY } from '../../common/time.js';
import { kernelRule } from '../kernel-rule.js';

export default kernelRule({
  title: 'The processor, the memory or a bus reports an error',
  explanation:
    'An error that the hardware could not correct kills the process that met it, or the machine. A corrected one does no harm, but many of them often come before one that does.',
  advice: 'Drain the node and have its hardware checked. In a cloud, replace the instance.',
  commands: ["{kernelLog} | grep -E 'Hardware Error|EDAC|Memory failure|AER|PCIe Bus'"],
  episodeGap: DAY,
  faults: [
    {
      id: 'memory',
      when: /EDAC .{0,80}\bUE (?:.{0,200}? )?on |Memory failure: 0x|hardware memory (?:error|corruption)/,
      says: 'the memory has an error that could not be corrected: {reason}',
      floor: 'error',
    },
    {
      id: 'uncorrected',
      when: /Hardware Error\]: +(?! )(?=.*(?:Machine Check Exception|severity: (?:fatal|recoverable)|Uncorrected|System Fatal error|context corrupt))(?<detail>.{1,140})/,
      says: 'the hardware reported an error that it could not correct: {detail}',
      floor: 'error',
    },
    {
      id: 'pcie',
      when: /(?<device>[0-9a-f:.]{12}): (?:AER: +)?PCIe Bus Error: severity=Uncorrect/,
      says: 'PCIe device {device} had a bus error that could not be corrected',
    },
    {
      id: 'corrected-memory',
      contains: ['CE '],
      when: /(?:EDAC .{0,80}\bCE .{0,200}?|CE memory \w+ error) ?on (?<module>\S+)/,
      says: 'memory module {module} had errors, which were corrected',
      advice: 'Nothing was lost. If it keeps coming, have the module replaced.',
    },
    {
      id: 'machine-check',
      contains: ['[Hardware Error]'],
      when: /Machine check events logged|Machine Check: |severity: corrected|(?:Corrected|Deferred) error/,
      says: 'the hardware logged a machine check, and went on',
      advice: 'rasdaemon or mcelog can say which part it was. If it keeps coming, have that replaced.',
      isMoot: true,
    },
  ],
});
