// Our Spriter runtime with a mistake, as an adapter. Usage: node port.js [MISTAKE]
import { relay } from '../../../mistakes/relay.js';
import { catalogue } from './catalogue.js';
import { rewriteProject } from './rewrite.js';

await relay(catalogue, rewriteProject);
