import { nodeRule } from '../detector.js';

export default nodeRule({
  operation: 'driver',
  title: 'A CSI driver is not registered on the node',
  summary: 'CSI driver {subject} is not registered',
  explanation:
    "A driver's node pod registers with the kubelet through a socket. Until it has, no volume of that driver can be mounted or unmounted.",
  advice: "Check that the driver's node pod runs here, and that it uses this kubelet's folder.",
  commands: ['kubectl get csinode {node} -o yaml', 'ls /var/lib/kubelet/plugins_registry'],
  references: ['kubernetes-csi/csi-driver-nfs#918'],
  signatures: [
    {
      contains: ['not found in the list of registered CSI drivers'],
      where: /driver name (?<subject>\S+) not found/,
    },
  ],
});
