// Gives each name one stand-in, shaped like the name so that an excerpt can still be parsed.
import { NAME_KINDS, type NameKind } from '../marks.js';
import { domainsOf, isVendors, splitHost } from './domains.js';
import type { Name } from './find.js';
import { anyOf, regex } from '../patterns.js';

/** Names that every cluster has, or that are words of the kubelet's messages. They identify nobody. */
const COMMON = regex`^(?:\d{1,11}|.|${anyOf(`
  default kube-system kube-public kube-node-lease localhost localhost.localdomain localdomain
  kubelet kubernetes kube kind k3s rke2 microk8s containerd docker moby crio etcd kernel systemd csi cni dns http ip
  api apis app node nodes pod pods container image volume volumes secret secrets token tokens event events job
  network networking storage system runtime server test data config master worker file error status host log logs
  name namespace probe sandbox ready failed security monitoring database registry metadata root user run var lib
  unix com net org io true false nil null none unknown map string not
`)})$`;
const ANYONES_ADDRESS = /^(?:127\.|0\.0\.0\.0|169\.254\.169\.254|255\.|(?:00:){5}00|(?:ff:){5}ff)/;
const SYSTEM_USER =
  /^(?:admin|administrator|public|core|ubuntu|ec2-user|nobody|guest|git|postgres|anonymous|workgroup|kube.*|system.*)$/;
const COMMON_FOLDER =
  /^(?:exports?|shares?|shared|home|mnt|srv|nfs|opt|usr|etc|dev|tmp|vol|library|pause|manifests|blobs|base|v\d|pvc-.*)$/;
const PUBLIC_PROJECT = /^(?:google-\w+|k8s-[\w-]+|gke-release|distroless|etcd-development|istio-release)$/;
/** A generated label, such as a cluster's id, identifies the site wherever it turns up. */
const GENERATED_LABEL = /^(?!worker|master|node|build)(?=.*\d)(?=.*[a-z])[a-z0-9]{7,}$/;

const OF_NOBODY: Partial<Record<NameKind, RegExp[]>> = {
  'user name': [SYSTEM_USER],
  'storage name': [COMMON_FOLDER],
  'repository name': [PUBLIC_PROJECT, COMMON_FOLDER],
  address: [ANYONES_ADDRESS],
  'cloud id': [PUBLIC_PROJECT],
};

interface StandIn {
  kind: NameKind;
  text: string;
}

export class StandIns {
  /** Those that `get` has given. */
  readonly used = new Set<StandIn>();
  private readonly byName = new Map<string, StandIn>();
  private readonly issued = new Map<NameKind, number>();

  add({ kind, name: written }: Name): void {
    const name = written.toLowerCase();
    if (!this.needsOne(name) || OF_NOBODY[kind]?.some((common) => common.test(name))) return;
    if (kind === 'node name') this.addNode([name]);
    else if (kind === 'host name') this.addHost(name);
    else if (kind === 'address') this.issue(name, kind, (number) => addressLike(name, number));
    else if (kind === 'cloud id') this.issue(name, kind, (number) => cloudIdLike(name, number));
    else this.issue(name, kind);
  }

  /** All the names of one node, with and without their domain, share a stand-in. */
  addNode(written: string[]): void {
    const names = written.map((name) => name.toLowerCase()).filter((name) => !/^localhost\b/.test(name));
    if (names.length === 0) return;
    const spellings = names.flatMap((name) => [name, name.split('.')[0] ?? '']);
    const known = spellings.map((name) => this.byName.get(name)).find((each) => each?.kind === 'node name');
    // Two nodes of different domains can have the same short name.
    const isNew = known === undefined || names.some((name) => this.hasNamesake(name));
    const standIn = isNew ? this.next('node name') : known;
    for (const name of spellings) if (this.needsOne(name)) this.byName.set(name, standIn);
    for (const name of names) this.addPartsOf(name);
  }

  get(name: string): string | undefined {
    const standIn = this.byName.get(name.toLowerCase());
    if (standIn) this.used.add(standIn);
    return standIn?.text;
  }

  private hasNamesake(name: string): boolean {
    const short = name.slice(0, name.indexOf('.') + 1);
    return short !== '' && [...this.byName.keys()].some((other) => other.startsWith(short));
  }

  /** As the name of a static pod does. */
  private endsInNode(name: string): boolean {
    return [...name.slice(0, name.lastIndexOf('.') + 1).matchAll(/-/g)].some(
      ({ index }) => this.byName.get(name.slice(index + 1))?.kind === 'node name',
    );
  }

  private addHost(host: string): void {
    const { own, provider } = splitHost(host);
    const isNamespaceDomain = own.length === 1 && provider.startsWith('.svc');
    if (own.length === 0 || isVendors(host) || isNamespaceDomain || this.endsInNode(host)) return;
    // A driver's name still says that it is one.
    const driversDomain = /(?:^|\.)csi\.(.+\..+)/.exec(host)?.[1];
    if (driversDomain) this.addDomain(driversDomain);
    else this.issue(host, 'host name', (number) => `host-${number}${provider || '.example'}`);
    this.addPartsOf(driversDomain ?? host);
  }

  /** A site's domain also turns up in driver names and labels. */
  private addPartsOf(host: string): void {
    if (!/[a-z]/.test(host)) return;
    for (const part of splitHost(host).own.flatMap((label) => label.split('-')))
      if (GENERATED_LABEL.test(part)) this.issue(part, 'host name', (number) => `id${number}`);
    for (const domain of domainsOf(host)) this.addDomain(domain);
  }

  private addDomain(domain: string): void {
    this.issue(domain, 'host name', (number) => `domain-${number}.example`);
  }

  private needsOne(name: string): boolean {
    return name !== '' && !this.byName.has(name) && !COMMON.test(name);
  }

  private issue(name: string, kind: NameKind, spell?: (number: number) => string): void {
    if (this.needsOne(name)) this.byName.set(name, this.next(kind, spell));
  }

  private next(kind: NameKind, spell = (number: number) => `${NAME_KINDS[kind]}-${number}`): StandIn {
    const number = (this.issued.get(kind) ?? 0) + 1;
    this.issued.set(kind, number);
    return { kind, text: spell(number) };
  }
}

/** From the ranges kept for tests, documentation and local use. */
function addressLike(address: string, number: number): string {
  const bytes = [number >> 8, number & 255];
  if (!address.includes(':')) return `198.18.${bytes.join('.')}`;
  if (address.indexOf(':') > 2) return `2001:db8::${number.toString(16)}`;
  return `02:00:00:00:${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join(':')}`;
}

function cloudIdLike(id: string, number: number): string {
  // An account can be a number in JSON, which allows no leading zero.
  if (/^\d+$/.test(id)) return String(1e11 + number);
  const type = /^([a-z]+)-[0-9a-f]{8,}$/.exec(id)?.[1];
  return type === undefined ? `cloud-${number}` : `${type}-${String(number).padStart(8, '0')}`;
}
