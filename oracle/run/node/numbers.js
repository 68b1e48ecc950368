// V8 keeps an array of numbers in one of several layouts, and code that meets only one of them is much quicker.

let zeros = [0.5].fill(0);

/**
 * An array of zeros that has the layout of unboxed doubles without holes, whatever is then stored in it.
 * @param {number} length
 */
export function doubles(length) {
  while (zeros.length < length) zeros = zeros.concat(zeros);
  return zeros.slice(0, length);
}

/** @param {ArrayLike<number>} numbers */
export function asDoubles(numbers) {
  const copy = doubles(numbers.length);
  for (let i = 0; i < copy.length; i++) copy[i] = numbers[i];
  return copy;
}

/**
 * It tells -0 from 0. NaN always differs.
 * @param {ArrayLike<number>} before
 * @param {ArrayLike<number>} now
 * @param {number} first
 * @param {number} end
 */
export function differWithin(before, now, first, end) {
  for (let i = first; i < end; i++) {
    const number = now[i];
    if (number !== before[i] || (number === 0 && Object.is(number, -0) !== Object.is(before[i], -0)))
      return true;
  }
  return false;
}
