// What a report says of a port whose one mistake is known.

/**
 * @typedef {object} Score
 * @property {number} failures Scenarios in which a value or an event diverged.
 * @property {number} named Those of them whose own first suspect is the feature.
 * @property {string} suspect That of the largest cause; its class in brackets if it has none.
 * @property {boolean} right
 * @property {string} [broken] Why the run proves nothing. A port that crashes is not a mistake caught.
 */

export const REQUIRED_SHARE = 0.9;

/**
 * @param {any} report As in report.json.
 * @param {string} [feature]
 * @returns {Score}
 */
export function score(report, feature) {
  /** @type {any[]} */
  const scenarios = report.assets.flatMap((/** @type {any} */ asset) => asset.scenarios);
  const failing = scenarios.filter((scenario) => scenario.status === 'fail' && scenario.first);
  const broken = [...report.assets, ...scenarios].find((item) => item.message || item.trouble);
  const [cause] = report.causes;
  return {
    failures: failing.length,
    named: failing.filter((scenario) => scenario.suspects[0] === feature).length,
    suspect: cause ? cause.suspect || `(${cause.class})` : '',
    right: cause !== undefined && cause.suspect === feature,
    broken: broken && `${broken.asset ?? broken.name}: ${broken.message ?? broken.trouble}`,
  };
}

/**
 * @param {Score} control
 * @param {Score[]} scores
 */
export function total(control, scores) {
  const sum = (/** @type {(score: Score) => number} */ of) => scores.reduce((all, one) => all + of(one), 0);
  const caught = sum((one) => Number(one.failures > 0 && !one.broken));
  const right = sum((one) => Number(one.right && !one.broken));
  const controlPassed = control.failures === 0 && !control.broken;
  return {
    caught,
    right,
    failures: sum((one) => one.failures),
    named: sum((one) => one.named),
    controlPassed,
    passed: controlPassed && caught === scores.length && right >= REQUIRED_SHARE * scores.length,
  };
}
