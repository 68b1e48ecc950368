// The core counts up to each slot that a z-order key lists, until it runs out of memory if it never meets it.

const MAX_SLOT = 0xffff;

/**
 * Makes the core throw where it would hang.
 * @param {import('./core.js').Core} core
 */
export function refuseEndlessZOrder(core) {
  const parser = core.ObjectDataParser?.prototype;
  // A port built on the core need not export its parser.
  if (!parser) return;
  const parse = parser._parseZOrderFrame;
  /** @type {(key: any, ...rest: unknown[]) => number} */
  parser._parseZOrderFrame = function (key, ...rest) {
    const moves = key.zOrder ?? [];
    for (let i = 0, least = 0; i < moves.length; least = moves[i] + 1, i += 2) {
      if (Number.isInteger(moves[i]) && moves[i] >= least && moves[i] <= MAX_SLOT) continue;
      const slot = JSON.stringify(moves[i]);
      throw new Error(`a z-order key lists the slot ${slot}; slots must be whole numbers in rising order`);
    }
    return parse.call(this, key, ...rest);
  };
}
