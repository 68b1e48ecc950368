// The core reports what is wrong with a file on the console, and goes on or returns null.

/**
 * Runs `action`, and keeps off the console what the core says meanwhile.
 * @template T
 * @param {string[]} warnings Gets the first line of each warning and failed assertion, once.
 * @param {() => T} action
 * @returns {T}
 */
export function collectingWarnings(warnings, action) {
  const { warn, assert, info, log } = console;
  /** @param {unknown} message */
  const note = (message) => {
    const line = String(message).split('\n')[0].replace(/,\s*$/, '');
    if (!warnings.includes(line)) warnings.push(line);
  };
  console.warn = note;
  console.assert = (/** @type {unknown} */ holds, message = 'Assertion failed') => holds || note(message);
  console.info = console.log = () => {};
  try {
    return action();
  } finally {
    Object.assign(console, { warn, assert, info, log });
  }
}
