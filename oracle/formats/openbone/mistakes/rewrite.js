import { rewriteJson } from '../../../mistakes/relay.js';

/**
 * A binary document stays as it is, so it meets only the mistakes that are in the steps.
 * @type {import('../../../mistakes/relay.js').Rewrite}
 */
export const rewriteDocument = (bytes, change) =>
  bytes.toString('latin1', 0, 4) === 'OBNB' ? bytes : rewriteJson(bytes, change);
