// What a page shows is kept after the # of its address, so that a link, a reload and Back all work.

/** @param {Record<string, string | number | undefined>} fields */
export function addressOf(fields) {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}

/**
 * Brings what a link has opened into view, and takes the keyboard there.
 * @param {HTMLElement} target
 * @param {ScrollLogicalPosition} block
 */
export function moveTo(target, block) {
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block });
}

/**
 * Calls `show` now, and whenever a link or the browser's history leads to an address.
 * @param {(fields: URLSearchParams) => boolean} show Says whether the address opened something.
 */
export function followAddress(show) {
  /** @type {Map<string, HTMLElement>} The link by which each address was left. */
  const exits = new Map();
  const showCurrent = () => show(new URLSearchParams(location.hash.slice(1)));
  addEventListener('click', ({ target }) => {
    const link = /** @type {Element} */ (target).closest('a');
    if (!link) return;
    exits.delete(link.hash);
    if (link.hash === location.hash) showCurrent();
    else exits.set(location.hash, link);
  });
  addEventListener('hashchange', () => showCurrent() || exits.get(location.hash)?.focus());
  if (!showCurrent()) document.getElementById(location.hash.slice(1))?.scrollIntoView();
}
