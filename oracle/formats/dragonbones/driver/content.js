// Which content a build of the core reads. Its version number does not tell: the makers' 5.6.500 reads all that
// 5.7 does, and their builds of 6.0.001 differ from each other.

/** @typedef {import('./core.js').Core} Core */

/**
 * @param {Core} core
 * @param {string} key Of a skeleton file.
 */
const knowsKey = (core, key) => Object.values(core.DataParser).includes(key);

/** @type {WeakMap<Core, boolean>} */
const timelineLoops = new WeakMap();

/**
 * Whether a timeline can loop on its own, as in 6.0. Its packed header is then longer.
 * @param {Core} core
 */
export function hasTimelineLoops(core) {
  if (!timelineLoops.has(core)) timelineLoops.set(core, knowsKey(core, 'loop'));
  return timelineLoops.get(core);
}

/**
 * Whether it is one of the cores before 5.7.
 * @param {Core} core
 */
export const isOlder = (core) => 'addSurfaceTimeline' in (core.AnimationData?.prototype ?? {});

/**
 * What the core plays and our runtime does not, in the words of the format's descriptor.
 * @param {Core} core
 */
export function furtherContent(core) {
  const reads = {
    'transform-constraints': core.TransformConstraint,
    'physics-constraints': core.PhysicsConstraint,
    'path-constraints': knowsKey(core, 'xWeight'),
    'path-timelines': core.PathConstraintPositionTimelineState,
    shapes: core.ShapeData,
    'shape-timelines': core.ShapeTimelineState,
    masks: knowsKey(core, 'mask'),
    'timeline-loops': hasTimelineLoops(core),
    'surface-timelines': isOlder(core),
    'animation-timelines': isOlder(core),
  };
  return Object.entries(reads).flatMap(([word, isRead]) => (isRead ? [word] : []));
}

/**
 * @param {any} owner
 * @param {string[]} keys Of lists within each other.
 * @returns {any[]}
 */
function within(owner, ...[key, ...deeper]) {
  const items = Array.isArray(owner?.[key]) ? owner[key].filter(Boolean) : [];
  return deeper.length > 0 ? items.flatMap((/** @type {any} */ item) => within(item, ...deeper)) : items;
}

/** @type {(key: string, usual: number) => (item: any) => boolean} */
const differs = (key, usual) => (item) => Number(item[key] ?? usual) !== usual;

/**
 * Content that our runtime and 5.7 play, and some other core does not. `find` gives an item that has it.
 * @type {{what: string, isRead: (core: Core) => boolean, find: (armature: any) => any}[]}
 */
const CONTENT = [
  {
    what: 'the alpha of the bone or slot',
    isRead: (core) => knowsKey(core, 'alpha'),
    find: (armature) => [...within(armature, 'bone'), ...within(armature, 'slot')].find(differs('alpha', 1)),
  },
  {
    what: 'the zIndex of the slot',
    isRead: (core) => knowsKey(core, 'zIndex'),
    find: (armature) => within(armature, 'slot').find(differs('zIndex', 0)),
  },
  {
    what: 'the list "timeline" of the animation',
    isRead: (core) => knowsKey(core, 'timeline'),
    find: (armature) => within(armature, 'animation').find((each) => within(each, 'timeline').length > 0),
  },
  {
    what: 'weights without a bind pose in the mesh',
    isRead: (core) => knowsKey(core, 'timeline'),
    find: (armature) =>
      within(armature, 'skin', 'slot', 'display').find(
        ({ type, weights, bonePose }) => (type === 'mesh' || type === 2) && weights && !bonePose,
      ),
  },
  {
    what: 'the scale or offset of the timeline',
    isRead: (core) => !hasTimelineLoops(core),
    find: (armature) =>
      ['bone', 'slot', 'ffd', 'ik', 'timeline']
        .flatMap((kind) => within(armature, 'animation', kind))
        .filter((timeline) => Object.keys(timeline).some((key) => /^frame$|Frame$/.test(key)))
        .find((timeline) => differs('scale', 1)(timeline) || differs('offset', 0)(timeline)),
  },
  {
    what: 'the rotateMix or translateMix of the path constraint',
    isRead: (core) => knowsKey(core, 'rotateMix'),
    find: (armature) =>
      within(armature, 'path').find(
        (path) => differs('rotateMix', 1)(path) || differs('translateMix', 1)(path),
      ),
  },
];

/**
 * A port of the same version would pass over the same content, and the two would agree on a wrong result.
 * @param {Core} core
 * @param {any} raw A skeleton, or the header of a binary one.
 */
export function refuseUnreadContent(core, raw) {
  const armatures = within(raw, 'armature');
  const unread = CONTENT.filter(({ isRead }) => !isRead(core)).flatMap(({ what, find }) => {
    const item = armatures.map(find).find(Boolean);
    return item ? [`${what} ${JSON.stringify(item.name ?? '')}`] : [];
  });
  // The seventh array of a binary file.
  if (raw.offset?.[13] > 0 && !knowsKey(core, 'timeline')) unread.push('its table of colours');
  if (unread.length === 0) return;
  const { VERSION } = core.DragonBones;
  throw new Error(`it has content that DragonBones ${VERSION} does not read: ${unread.join('; ')}`);
}

/**
 * Such a core takes the keys of a timeline from the wrong place, and plays nonsense or never ends.
 * @param {Core} core
 * @param {any} header Of a binary skeleton.
 */
export function refuseMisreadBinary(core, { version }) {
  if (!hasTimelineLoops(core) || parseFloat(version) >= 6) return;
  throw new Error(
    `DragonBones ${core.DragonBones.VERSION} misreads binary files older than format 6.0, and this one has ` +
      `format ${version}; export it as JSON, or judge it against 5.7`,
  );
}
