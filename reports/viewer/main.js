// Lays out the page: the verdict, the causes, one scenario in detail, and the tables.
import { scenarioPanel } from './details.js';
import { badge, dataBlock, element } from './dom.js';
import { assetSection, featureSection } from './tables.js';

/** @type {import('./types.js').Run} */
const report = dataBlock('run');
const inspector = element('section', { id: 'scenario' });

/** @type {import('./tables.js').OpenScenario} */
function openScenario(asset, scenario, cause) {
  inspector.replaceChildren(scenarioPanel(asset, scenario, cause));
  document.querySelectorAll('.cause').forEach((card, i) => (card.ariaPressed = String(i === cause)));
}

/** @param {number} index */
function openCause(index) {
  const [assetIndex, scenario] = report.causes[index].place;
  const asset = report.assets.find((each) => each.index === assetIndex);
  if (asset) openScenario(asset, scenario, index);
}

function revealInspector() {
  inspector.scrollIntoView({ behavior: 'smooth', block: 'nearest' });
}

/**
 * @param {import('./types.js').Cause} cause
 * @param {number} index
 */
function causeCard(cause, index) {
  const onclick = () => {
    openCause(index);
    revealInspector();
  };
  return element(
    'button',
    { className: 'cause', onclick },
    element('b', {}, `${index + 1}. ${cause.title}`),
    element('span', {}, badge(cause.failures > 0 ? cause.class : 'expected'), ` ${cause.reach}`),
    cause.hint && element('span', {}, cause.hint),
    element(
      'span',
      { className: 'quiet' },
      `Smallest example: ${cause.example.asset}, ${cause.example.scenario}`,
    ),
  );
}

function pageHeader() {
  const leftOut = report.left_out.length > 0 && `Left out of this page. ${report.left_out.join('. ')}.`;
  return element(
    'header',
    { className: report.summary.exit_status === 0 ? 'green' : 'red' },
    element('h1', {}, element('span', { className: 'quiet' }, 'rigproof '), report.headline),
    element('p', {}, 'Under test: ', element('code', {}, report.subject)),
    element('p', {}, `${report.totals}.`),
    ...[...report.caveats, leftOut].map((line) => line && element('p', { className: 'caveat' }, line)),
  );
}

document.getElementById('page')?.append(
  element(
    'div',
    {},
    pageHeader(),
    report.causes.length > 0 &&
      element(
        'section',
        { id: 'causes' },
        element('h2', {}, 'Causes'),
        element('div', { className: 'cards' }, ...report.causes.map(causeCard)),
      ),
    inspector,
    assetSection(report, (asset, scenario, cause) => {
      openScenario(asset, scenario, cause);
      revealInspector();
    }),
    report.features.length > 0 && featureSection(report.features),
  ),
);
if (report.causes.length > 0) openCause(0);
