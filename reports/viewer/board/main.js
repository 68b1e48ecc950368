// Lays out the board, and opens the cell that the address names.
import { followAddress } from '../address.js';
import { contents, dataBlock, element } from '../dom.js';
import { counted } from '../format.js';
import { agreementSection } from './agreements.js';
import { outcomeLegend } from './counts.js';
import { Matrix } from './matrix.js';
import { portSection } from './ports.js';

/** @type {import('./types.js').Board} */
const board = dataBlock('board');
const matrices = board.formats.map((table, i) => new Matrix(table, i, board.ports));
const sections = [
  portSection(board.ports, dataBlock('badges')),
  ...matrices.map((matrix) => matrix.section),
  board.ports.length > 1 && agreementSection(board),
];
const header = element(
  'header',
  {},
  element(
    'h1',
    {},
    element('span', { className: 'quiet' }, 'rigproof '),
    `Scoreboard of ${counted(board.ports.length, 'port')}`,
  ),
  ...board.broken.map(({ report, error }) =>
    element(
      'p',
      { className: 'notice' },
      `The report ${report} could not be read, and is left out. ${error}`,
    ),
  ),
  outcomeLegend(),
  contents(sections),
);
document.getElementById('page')?.append(element('div', {}, header, ...sections));

followAddress((fields) => {
  for (const matrix of matrices) matrix.close();
  const port = board.ports.find(({ name }) => name === fields.get('port'));
  const matrix = matrices.find(({ format }) => format === fields.get('format'));
  return Boolean(port && matrix?.open(fields.get('feature') ?? '', port));
});
