// Our OpenBone runtime with a mistake, as an adapter. Usage: node port.js [MISTAKE]
import { relay } from '../../../mistakes/relay.js';
import { catalogue } from './catalogue.js';
import { rewriteDocument } from './rewrite.js';

await relay(catalogue, rewriteDocument);
