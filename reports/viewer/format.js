// Numbers as people read them, and the colours that mean the two sides.

export const INK = {
  expected: '#1668d9',
  actual: '#e8590c',
  same: '#3d4654',
  unseen: '#6f7887',
  quiet: '#8792a2',
  wrong: '#d6293e',
};

/** @param {number} count */
export const formatCount = (count) => count.toLocaleString('en-US');

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

/** @param {number | string} error */
export function formatError(error) {
  const number = Number(error);
  if (!(number < Number.MAX_VALUE)) return '∞';
  if (number === 0) return '0';
  return number < 0.01 || number >= 1e5 ? number.toExponential(1) : String(Number(number.toPrecision(3)));
}

/** @param {number | string} usage An error as a multiple of the tolerance. */
export function formatUsage(usage) {
  const number = Number(usage);
  if (number > 1) return `${formatError(number)}×`;
  return number > 0 && number < 0.001 ? '<0.1%' : `${Number((100 * number).toFixed(1))}%`;
}
