// Lays out the report, and shows the scenario that the address names.
import { addressOf, followAddress, moveTo } from './address.js';
import { AssetTable } from './assets.js';
import { scenarioPanel } from './details.js';
import { contents, dataBlock, element } from './dom.js';
import { featureSection } from './features.js';
import { causeSection, pageHeader } from './overview.js';

/** @type {import('./types.js').Run} */
const report = dataBlock('run');
const inspector = element('section', { id: 'scenario' });
const assetTable = new AssetTable(report);

/**
 * @param {{asset: string, scenario: string}} names
 * @param {number} [cause] Its number, from 1.
 * @param {number} [frame]
 */
function showScenario(names, cause, frame) {
  document.querySelectorAll('.cause').forEach((card, i) => (card.ariaCurrent = String(i + 1 === cause)));
  const asset = report.assets.find((each) => each.asset === names.asset);
  const row = asset?.rows.find(([, name]) => name === names.scenario);
  if (!asset || !row || row[2] === 'pass') {
    const words = `${names.asset}, ${names.scenario} ${row ? 'passes in this run' : 'is not on this page'}.`;
    inspector.replaceChildren(element('p', { className: 'notice' }, words));
    return asset;
  }
  const onStop = (/** @type {number} */ at) =>
    history.replaceState(null, '', addressOf({ ...names, cause, frame: at }));
  inspector.replaceChildren(scenarioPanel(asset, row[0], { cause: cause && cause - 1, frame, onStop }));
  return asset;
}

/** @param {URLSearchParams} fields */
function showAddress(fields) {
  const [asset, scenario] = [fields.get('asset'), fields.get('scenario')];
  if (asset === null || scenario === null) {
    const startsAfresh = fields.size === 0 || !inspector.hasChildNodes();
    if (startsAfresh && report.causes.length > 0) showScenario(report.causes[0].example, 1);
    else if (startsAfresh) inspector.replaceChildren();
    return false;
  }
  const [cause, frame] = ['cause', 'frame'].map((key) =>
    /^\d{1,9}$/.test(fields.get(key) ?? '') ? Number(fields.get(key)) : undefined,
  );
  const shown = showScenario({ asset, scenario }, cause, frame);
  if (shown) assetTable.open(shown);
  moveTo(inspector, 'start');
  return true;
}

/** @param {string} word */
function listScenarios(word) {
  assetTable.list(word);
  moveTo(assetTable.section, 'start');
}

const causeCards = report.causes.length > 0 && causeSection(report.causes);
const featureTable = report.features.length > 0 && featureSection(report.features);
const header = pageHeader(report, contents([causeCards, assetTable.section, featureTable]), listScenarios);
document
  .getElementById('page')
  ?.append(element('div', {}, header, causeCards, inspector, assetTable.section, featureTable));
followAddress(showAddress);
