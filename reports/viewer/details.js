// The panel for one scenario: its diagnosis beside its replay.
import { badge, commandBox, dataBlock, element } from './dom.js';
import { eventList } from './events.js';
import { pictureComparison } from './pictures.js';
import { Player } from './player.js';

/** @param {[string, string | undefined][]} pairs */
function definitions(pairs) {
  const shown = pairs.filter(([, value]) => value);
  return element(
    'dl',
    {},
    ...shown.flatMap(([label, value]) => [element('dt', {}, label), element('dd', {}, value)]),
  );
}

/**
 * @param {import('./types.js').Finding} finding
 * @param {string} origin
 * @param {boolean} open
 * @param {() => void} show
 */
function findingBox(finding, origin, open, show) {
  const suspects = finding.suspects.map(({ feature, detail, experiment }) =>
    element(
      'li',
      {},
      element('b', {}, feature),
      ` ${detail}`,
      experiment && element('div', { className: 'quiet' }, experiment),
    ),
  );
  return element(
    'details',
    { className: 'finding', open },
    element('summary', { onclick: show }, badge(finding.class), ` ${origin}`),
    finding.note && element('p', {}, finding.note),
    suspects.length > 0 && element('h4', {}, 'Suspects, likeliest first'),
    element('ol', {}, ...suspects),
    finding.facts.length > 0 && element('h4', {}, 'What is known there'),
    definitions(finding.facts.map(({ label, value }) => [label, value])),
  );
}

/** @param {string} text */
const notice = (text) => element('p', { className: 'notice' }, text);

/** @param {import('./types.js').Detail} detail */
function circumstances(detail) {
  return definitions([
    ['known failure', detail.reason],
    ['since the baseline', detail.change],
    ['reference', detail.reference],
    ['its defects met here', detail.defects?.join(', ')],
    ['compared', detail.compared.join(', ') || 'nothing'],
    [
      'not compared',
      detail.not_compared.join(', ') || (detail.compared.length > 0 ? 'nothing' : 'everything'),
    ],
  ]);
}

/**
 * @param {import('./types.js').Asset} asset
 * @param {number} index Of the scenario.
 * @param {object} view
 * @param {number} [view.cause] The cause whose finding is shown first.
 * @param {number} [view.frame]
 * @param {(frame: number) => void} view.onStop Told each frame at which the user stops.
 */
export function scenarioPanel(asset, index, { cause, frame, onStop }) {
  /** @type {import('./types.js').Detail | undefined} */
  const detail = dataBlock(`detail-${asset.index}-${index}`);
  if (!detail) return notice('This diagnosis was left out of the page. It is in report.json.');
  /** @type {import('./types.js').StoredReplay | undefined} */
  const replay = dataBlock(`replay-${asset.index}-${index}`);
  /** @type {import('./types.js').Picture[]} */
  const pictures = dataBlock(`pictures-${asset.index}-${index}`) ?? [];
  const player = replay?.frames.length ? new Player(replay, asset) : undefined;
  const findings = detail.findings ?? [];
  const chosen = findings.find((finding) => finding.cause === cause) ?? findings[0];
  if (chosen) player?.showOrigin(chosen.origin, frame);
  if (player) player.onStop = onStop;

  // What shows the chosen finding comes first.
  const exhibits = [player?.picture];
  const addExhibit = (/** @type {string} */ kind, /** @type {HTMLDivElement} */ exhibit) =>
    chosen?.origin.kind.startsWith(kind) ? exhibits.unshift(exhibit) : exhibits.push(exhibit);
  if (pictures.length > 0) addExhibit('pixels', element('div', {}, ...pictures.map(pictureComparison)));
  if (replay?.events.length) addExhibit('event', eventList(replay));
  const hasExhibits = exhibits.some(Boolean);

  const worse = detail.worse_than_listed;
  const account = element(
    'div',
    {},
    worse && notice(`Worse than listed: ${worse.join(', ')}.`),
    (detail.message || !chosen) && notice(detail.message ?? detail.gist),
    ...findings.map((finding, i) =>
      findingBox(finding, detail.origins[i], finding === chosen, () => player?.showOrigin(finding.origin)),
    ),
    chosen &&
      !hasExhibits &&
      notice('Its replay was left out of this page. The command below makes a report that has it.'),
    detail.stderr && element('h4', {}, 'Standard error'),
    detail.stderr && element('pre', {}, detail.stderr),
    circumstances(detail),
    detail.reproduce && commandBox(detail.reproduce),
  );
  return element(
    'div',
    { className: 'panel' },
    element(
      'h3',
      {},
      badge(detail.status),
      ` ${detail.name} `,
      element('span', { className: 'quiet' }, asset.asset),
    ),
    element('div', { className: 'halves' }, hasExhibits && element('div', {}, ...exhibits), account),
  );
}
