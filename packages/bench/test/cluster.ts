export { type Cluster, postgresMissing, startCluster } from '../../store-postgres/test/cluster.ts';
