// A kubelet's reply, kept on disk until the engine gets to it.
import { SpooledBytes } from '../spooled-bytes.js';
import { type CallOptions, failureOf, type Kubectl, type KubectlError } from './kubectl.js';

export class Reply extends SpooledBytes {
  /** Why nothing, or no more, arrived. */
  failure: KubectlError | null = null;
  seconds = 0;

  /** Takes it as fast as it comes: a kubelet's time limit runs on while its reader is busy. */
  async download(kubectl: Kubectl, path: string, options: CallOptions): Promise<this> {
    const began = performance.now();
    try {
      for await (const chunk of kubectl.stream(['get', `--raw=${path}`], options)) this.append(chunk);
    } catch (error) {
      this.failure = failureOf(error);
    }
    this.seconds = (performance.now() - began) / 1000;
    return this;
  }
}
