// The panel for one scenario: its diagnosis beside its replay.
import { badge, dataBlock, element } from './dom.js';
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
  const suspects = finding.suspects.map(({ feature, detail }) =>
    element('li', {}, element('b', {}, feature), ` ${detail}`),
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

/**
 * @param {import('./types.js').Asset} asset
 * @param {number} index Of the scenario.
 * @param {number} [cause] The cause whose finding is shown first.
 */
export function scenarioPanel(asset, index, cause) {
  /** @type {import('./types.js').Detail | undefined} */
  const detail = dataBlock(`detail-${asset.index}-${index}`);
  if (!detail)
    return element(
      'p',
      { className: 'notice' },
      'This diagnosis was left out of the page. It is in report.json.',
    );
  /** @type {import('./types.js').Replay | undefined} */
  const replay = dataBlock(`replay-${asset.index}-${index}`);
  const player = replay?.frames.length ? new Player(replay, asset) : undefined;
  const findings = detail.findings ?? [];
  const chosen = findings.find((finding) => finding.cause === cause) ?? findings[0];
  if (chosen) player?.showOrigin(chosen.origin);

  const account = element(
    'div',
    {},
    (detail.message || !chosen) && element('p', { className: 'notice' }, detail.message ?? detail.gist),
    ...findings.map((finding, i) =>
      findingBox(finding, detail.origins[i], finding === chosen, () => player?.showOrigin(finding.origin)),
    ),
    chosen &&
      !player &&
      element(
        'p',
        { className: 'notice' },
        'Its replay was left out of this page. The command below makes a report that has it.',
      ),
    player?.events,
    detail.stderr && element('h4', {}, 'Standard error'),
    detail.stderr && element('pre', {}, detail.stderr),
    definitions([
      ['known failure', detail.reason],
      ['worse than listed', detail.worse_than_listed?.join(', ')],
      ['reference', detail.reference],
      ['compared', detail.compared.join(', ')],
      ['not compared', detail.not_compared.join(', ')],
    ]),
    detail.reproduce && element('pre', { className: 'command' }, detail.reproduce),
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
    element('div', { className: player ? 'halves' : '' }, player?.picture, account),
  );
}
