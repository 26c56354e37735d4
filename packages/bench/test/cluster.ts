export { postgresMissing, startCluster } from '../../store-postgres/test/cluster.ts';
