// A kubelet's reply, kept on disk until the engine gets to it.
import { SpooledBytes } from '../spooled-bytes.js';
import { type CallOptions, failureOf, type Kubectl, KubectlError } from './kubectl.js';

export class Reply extends SpooledBytes {
  /** Why nothing, or no more, arrived, without the node's own name and address. */
  failure: KubectlError | null = null;
  seconds = 0;

  /** Takes it as fast as it comes: a kubelet's time limit runs on while its reader is busy. */
  async download(kubectl: Kubectl, node: string, path: string, options: CallOptions): Promise<this> {
    const url = `/api/v1/nodes/${encodeURIComponent(node)}/proxy/logs/${path}`;
    const began = performance.now();
    try {
      for await (const chunk of kubectl.stream(['get', `--raw=${url}`], options)) this.append(chunk);
    } catch (error) {
      const { message, status } = failureOf(error);
      const reason = message
        .replace(/^error trying to reach service: /, '')
        .replace(/ (?:[\d.]+|\[[\da-f:]+\]):\d+(?:->\S+:\d+)?(?=: )/g, '')
        .replaceAll(` "${node}"`, '');
      this.failure = new KubectlError(reason, status);
    }
    this.seconds = (performance.now() - began) / 1000;
    return this;
  }
}
