// The default package sets each field of a new object through a helper of its bundler. V8 then keeps the
// objects as hash tables, and the core runs at half its speed. This writes the calls out as the assignments
// that they perform, and touches nothing else.
import { createHash } from 'node:crypto';
import { compileFunction } from 'node:vm';

/** In this very file, no field hides an accessor, which is the one case where the helper does not assign. */
const KNOWN_SHA256 = 'c9956db5d0648d6f018031ebbe5045d44da2b968e44a2bd07f1aac0eaf79c92c';

/**
 * @param {Buffer} bytes The package's module.
 * @param {string} filename For stack traces.
 * @returns {import('./core.js').Core | undefined} Nothing for any other build.
 */
export function evaluateWithPlainFields(bytes, filename) {
  if (createHash('sha256').update(bytes).digest('hex') !== KNOWN_SHA256) return undefined;
  return compileFunction(withPlainFields(bytes.toString()), [], { filename })();
}

/**
 * @param {string} module The package's text.
 * @returns {string} The body of a function that returns the core.
 */
export function withPlainFields(module) {
  const [body, exported] = module.split('\nexport {');
  const assigning = body.replace(
    /^( +)n\(this, "(\w+)"(?:, (.*))?\);$/gm,
    (_call, indent, field, value) => `${indent}this.${field} = ${value ?? 'undefined'};`,
  );
  const classes = exported.replace(/(\S+) as (\w+)/g, '$2: $1');
  return `'use strict';${assigning}\nreturn {${classes}`;
}
