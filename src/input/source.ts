import type { Found } from './select/by-path.js';
import type { Place } from './select/layouts.js';

/** Bytes that can be read once, and nothing is opened until they are. */
export interface NamedBytes {
  /** The path as the user gave it, `-` for standard input, or `bundle.tar.gz!dir/kubelet.log`. */
  name: string;
  bytes: AsyncIterable<Buffer>;
  /** The node that it was fetched from, whatever its lines call their host. */
  node?: string;
  /** Its journal prefixes are known to be in UTC, though they do not say so. */
  prefixInUtc?: boolean;
}

/** A file that may still be packed, or be no log at all. */
export interface InputFile extends NamedBytes {
  /** Set if it lies on disk as it is. */
  size?: number;
  /** Unset for what the user named, which is read whatever it holds. */
  found?: Found;
}

/** One log, unpacked. */
export interface LogSource extends NamedBytes {
  /** True when no other source comes before or after it, so that nothing has to be merged. */
  alone: boolean;
  /** Set for a lone file on disk, which can be read again. */
  reopen?: (() => AsyncIterable<Buffer>) | undefined;
  /** It was picked from a bundle for what it holds, so the rest of it may well be something else. */
  isIncidental?: boolean;
  /** What its path says of its machine. */
  place: Place;
}
