// The parts of --help that commander cannot write from the commands and flags.

export const INPUTS = 'logs, folders or archives; - is standard input';

export const PLUGIN_INPUTS = 'logs, folders or archives to read as well as the cluster; - is standard input';

export const KLF_EXAMPLES = `
Examples:
  journalctl -u kubelet | klf           what went wrong, worst cause first
  klf pods node.log                     every pod and how it ended
  klf timeline web-0 node.log           one pod's story
  klf events node.log --around 05:43    what happened then, on all pods and nodes
  klf diff good.log bad.log             what differs between two nodes or runs
  klf node.log --pod web-0 --out a.md   a report for a ticket; also .html, .log
  klf node.log --since 10m -o json      the log's last ten minutes, as JSON
  journalctl -fu kubelet | klf -f       each finding as it happens
  klf --from-cluster --since 30m        every node of a cluster, through kubectl
  klf tui bundle.tar.gz                 explore it interactively`;

export const PLUGIN_EXAMPLES = `
kubectl klf is klf --from-cluster: it fetches every node's logs, even when given
a file. --node, -l and --pod choose fewer. To read only a file, run klf itself.

Examples:
  kubectl klf                           every node, the last hour
  kubectl klf -l pool=gpu --since 6h    some nodes, further back
  kubectl klf timeline shop/web-0       one pod's story, from its node
  kubectl klf diff node-a node-b        what differs between two nodes`;

export const EXIT_CODES = 'Exit codes: 0 the analysis ran, 1 --fail-on was met, 2 it could not run.';
