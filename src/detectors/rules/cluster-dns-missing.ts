import { nodeRule } from '../detector.js';
import { warningEvent } from '../patterns.js';

export default nodeRule({
  operation: 'machine',
  title: 'The kubelet has no cluster DNS address',
  summary: 'the kubelet has no clusterDNS address, so its pods {cannot} resolve the names of Services',
  explanation:
    "Pods that ask for the cluster's DNS get the node's own resolvers instead. They start as usual, and then fail to find any Service by name.",
  advice:
    "Set clusterDNS in the kubelet's configuration to the address of the DNS Service. Restart the kubelet, then recreate the pods.",
  commands: ['kubectl get service -A -l k8s-app=kube-dns', '{kubeletSettings}'],
  needsVerbosity: 3,
  says: 'a pod gets no cluster DNS',
  signatures: [warningEvent(['MissingClusterDNS'], /(?:pod: "[^"]*"\. )?kubelet does not have ClusterDNS/)],
});
