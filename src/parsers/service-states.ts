// The state of a service as `systemctl status` and `talosctl service` print it, below a line that names the service.
import type { Writer } from '../vocabulary/units.js';
import { TALOS } from './own-formats.js';

const SYSTEMD: Writer = { speaker: 'systemd', program: 'systemd' };

const UNIT_TITLE = /^(?:\S{1,3} )?([\w.@-]+\.(?:service|socket|mount|timer|target|scope|slice))(?: - |$)/;
const TALOS_TITLE = /^ID +([\w-]+)$/;
/** The latest comes first. */
const LATEST_EVENT = /^EVENTS +\[(?<state>\w+)\]: (?<event>.+?)(?: \(\w+ ago\))?$/;
/** In the table of all services, each row has its own name. */
const TALOS_ROW = /^\S+ +(?<name>[\w-]+) +(?<state>[A-Z][a-z]+) +(?:OK|Fail|\?) +\d\S* ago +(?<event>\S.*)/;

export class ServiceStates {
  private unit: string | undefined;
  private service: string | undefined;

  /** Takes each line that has no prefix. Gives a state as systemd or Talos would log it. */
  read(text: string): { writer: Writer; body: string } | null {
    const unit = (this.unit = UNIT_TITLE.exec(text)?.[1] ?? this.unit);
    if (unit && text.startsWith('Active: ')) {
      this.unit = undefined;
      return { writer: SYSTEMD, body: `${unit}: ${text}` };
    }
    this.service = TALOS_TITLE.exec(text)?.[1] ?? this.service;
    const {
      name = this.service,
      state,
      event,
    } = (TALOS_ROW.exec(text) ?? LATEST_EVENT.exec(text))?.groups ?? {};
    return name && state ? { writer: TALOS, body: `service[${name}](${state}): ${event}` } : null;
  }
}
