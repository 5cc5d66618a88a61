// A log message with the parts that a reader skips taken out, for where there is little room.
import { remembering } from '../../common/remember.js';

const NOISE: [RegExp, string][] = [
  [/\s+/g, ' '],
  [/(?<!\\)\\+"/g, '"'],
  [/\b([0-9a-f]{12})[0-9a-f]{52}\b/g, '$1'],
  [/([0-9a-f]{8})(?:[-_][0-9a-f]{4}){3}[-_][0-9a-f]{12}/g, '$1'],
  [/ (?:pod|podUID|object|fieldPath|kind|apiVersion|logger|type)="[^" ]*"/g, ''],
  [/Operation for "\{[^}]*\}" failed\. No retries permitted until [^(]*/, '… '],
  [/ \((?:UniqueName|UID): "[^"]*"\)/g, ''],
  [
    /(\{"?[pP]hase"?:"?\w+"?)[ ,](?=(.*?)("?[eE]xitCode"?:\d+))\2\3.*?("?[rR]eason"?:"?\w+"?).*/,
    '$1 … $3 $4 …}',
  ],
  [/^"Event occurred" reason="(\w+)" message=/, 'Event $1: '],
  [/ event=(?:"|< )&Event\{.*,\}(?:"| >)|'&(?:v1|api)\.Event\{.*\}'/, ''],
  [/(https?:\/\/[^/\s"]+\/)[^\s"]{20,}/g, '$1…'],
  [/(?:&TaskExit\{ContainerID|container_id):"?(\w+)"?.{0,200}?((?:ExitStatus|exit_status):\d+).*/, '$1 $2'],
  [/ errCauses=\[.*\]/, ''],
  [/ pod=[\w.-]+\([0-9a-f]{8,32}\)/g, ''],
  [/^("Error syncing pod), skipping" err="\[?failed to "\w+" for "[^"]*" with /, '$1" err="… '],
  [/rpc error: code = (?:Unknown desc = )?/g, ''],
  [/&Container\{Name:([^,]*),.*\} (?=start failed)/, '$1 '],
];

/** A quote asks for the same message and reason several times, and many findings share them. */
export const gist = remembering((message) =>
  NOISE.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), message).trim(),
);
