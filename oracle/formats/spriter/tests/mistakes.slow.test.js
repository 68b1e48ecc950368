import { testCatalogue } from '../../../mistakes/tests/planted.js';

testCatalogue('spriter');
