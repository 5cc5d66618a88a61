// Who wrote a log, from its file's name. A wrong writer misplaces blame, so doubt means none.

const WRITER = /^(?:kubelet|containerd|crio|kernel|k3s|rke2)$/;
const ALIASES = new Map(Object.entries({ cri: 'containerd', dmesg: 'kernel', kern: 'kernel' }));
/** What collectors and log rotation add to a program's name. */
const FILLER =
  /^(?:logs?|txt|text|json|out|err|stdout|stderr|exe|service|agent|server|journal|journalctl|unit|no|pager|boot|previous|old|info|warning|error|fatal|gz|xz|zst|[ut]|[\dtz]*)$/;
const GLOG = /^kubelet(?:\.exe)?\..*\.log\.(?:info|warning|error|fatal)\./;

/** Empty unless the name is one program's and says nothing else: `kubelet-notes.txt` may hold anything. */
export function unitOfFile(path: string): string {
  const name = (path.split(/[/\\!]/).at(-1) ?? '').toLowerCase().replace('cri-o', 'crio');
  if (GLOG.test(name)) return 'kubelet';
  const [word = '', another] = name.split(/[^a-z\d]+/).filter((each) => !FILLER.test(each));
  const unit = ALIASES.get(word) ?? word;
  return another === undefined && WRITER.test(unit) ? unit : '';
}
