import { testCatalogue } from '../../../mistakes/tests/planted.js';
import { withoutScripts } from './documents.js';

testCatalogue('openbone', { script: withoutScripts });
