// A kubelet's reply, kept on disk until the engine gets to it.
import { FEW_PENDING_BYTES, Spool } from '../../storage/spool.js';
import { type CallOptions, failureOf, type Kubectl, KubectlError } from './kubectl.js';

export class Reply {
  readonly spool = new Spool(FEW_PENDING_BYTES);
  /** The part that is to be read. */
  start = 0;
  end = 0;
  /** Why nothing, or no more, arrived, without the node's own name and address. */
  failure: KubectlError | null = null;
  seconds = 0;

  /** Takes it as fast as it comes: a kubelet's time limit runs on while its reader is busy. */
  async download(kubectl: Kubectl, node: string, path: string, options: CallOptions): Promise<this> {
    const url = `/api/v1/nodes/${encodeURIComponent(node)}/proxy/logs/${path}`;
    const began = performance.now();
    try {
      for await (const chunk of kubectl.stream(['get', `--raw=${url}`], options)) this.spool.write(chunk);
    } catch (error) {
      const { message, status } = failureOf(error);
      const reason = message
        .replace(/^error trying to reach service: /, '')
        .replace(/ (?:[\d.]+|\[[\da-f:]+\]):\d+(?:->\S+:\d+)?(?=: )/g, '')
        .replaceAll(` "${node}"`, '');
      this.failure = new KubectlError(reason, status);
    }
    this.end = this.spool.size;
    this.seconds = (performance.now() - began) / 1000;
    return this;
  }

  /** One character for each byte, so that a place in the text is a place in the bytes. */
  head(most: number, at = this.start): string {
    const bytes = Math.min(most, this.end - at);
    return bytes > 0 ? this.spool.readBytes({ at, bytes }).toString('latin1') : '';
  }

  tail(most: number): string {
    return this.head(most, Math.max(this.start, this.end - most));
  }

  read(): AsyncGenerator<Buffer> {
    return this.spool.chunks(this.start, this.end);
  }
}
