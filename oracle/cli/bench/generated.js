// Assets of any size in each format. Every bone turns through all keys of the animation "move", a thirtieth of a
// second apart, and shows an image. Further animations are copies of "move".

/**
 * @typedef {object} Shape
 * @property {number} bones
 * @property {number} keys
 * @property {number} animations
 * @property {number} spacing How far each bone stands from its parent.
 * @property {boolean} [chain] Otherwise all bones hang from the first.
 * @typedef {(name: string, shape: Shape) => Record<string, string>} Generator Files by name, the asset first.
 */

/**
 * @template T
 * @param {number} length
 * @param {(index: number) => T} make
 */
const times = (length, make) => Array.from({ length }, (_, i) => make(i));

/** @type {(bone: number, shape: Shape) => number | undefined} */
const parentOf = (bone, { chain }) => (bone === 0 ? undefined : chain ? bone - 1 : 0);

/** @type {(bone: number, shape: Shape) => string | undefined} */
const parentName = (bone, shape) => (bone === 0 ? undefined : `b${parentOf(bone, shape)}`);

/** @type {(bone: number, key: number) => number} */
const angleAt = (bone, key) => (bone + key * 7) % 20;

/** @param {number} index */
const animationName = (index) => (index === 0 ? 'move' : `move${index}`);

/** @type {Generator} */
function dragonbones(name, shape) {
  const { bones, keys } = shape;
  const timeline = (/** @type {number} */ bone) => ({
    name: `b${bone}`,
    rotateFrame: times(keys, (key) => ({ duration: 1, tweenEasing: 0, rotate: angleAt(bone, key) })),
  });
  const armature = {
    name: 'rig',
    bone: times(bones, (i) => ({
      name: `b${i}`,
      parent: parentName(i, shape),
      transform: { x: shape.spacing },
    })),
    slot: times(bones, (i) => ({ name: `s${i}`, parent: `b${i}` })),
    skin: [{ slot: times(bones, (i) => ({ name: `s${i}`, display: [{ name: 'tile' }] })) }],
    animation: times(shape.animations, (i) => ({
      name: animationName(i),
      duration: keys,
      bone: times(bones, timeline),
    })),
  };
  const atlas = {
    name,
    imagePath: 'tile.png',
    width: 8,
    height: 8,
    SubTexture: [{ name: 'tile', width: 8, height: 8 }],
  };
  return {
    [`${name}_ske.json`]: JSON.stringify({ name, version: '5.5', frameRate: 30, armature: [armature] }),
    [`${name}_tex.json`]: JSON.stringify(atlas),
  };
}

/** @type {Generator} */
function spriter(name, shape) {
  const { bones, keys } = shape;
  const timeOf = (/** @type {number} */ key) => Math.round((key * 1000) / 30);
  /** @type {(bone: number, key: number) => string} */
  const refs = (bone, key) =>
    `<bone_ref id="${bone}" ${bone ? `parent="${parentOf(bone, shape)}"` : ''} timeline="${bone * 2}" key="${key}"/>` +
    `<object_ref id="${bone}" parent="${bone}" timeline="${bone * 2 + 1}" key="0" z_index="${bone}"/>`;
  /** @param {(key: number) => string} content */
  const keyed = (content) =>
    times(keys, (key) => `<key id="${key}" time="${timeOf(key)}">${content(key)}</key>`).join('');
  const timelines = (/** @type {number} */ bone) => `
    <timeline id="${bone * 2}" name="b${bone}" object_type="bone">
      ${keyed((key) => `<bone x="${shape.spacing}" angle="${angleAt(bone, key)}"/>`)}</timeline>
    <timeline id="${bone * 2 + 1}" name="s${bone}"><key id="0"><object folder="0" file="0"/></key></timeline>`;
  const animation = (/** @type {number} */ i) => `
    <animation id="${i}" name="${animationName(i)}" length="${timeOf(keys)}">
      <mainline>${keyed((key) => times(bones, (bone) => refs(bone, key)).join(''))}</mainline>
      ${times(bones, timelines).join('')}
    </animation>`;
  return {
    [`${name}.scml`]: `<spriter_data scml_version="1.0">
      <folder id="0"><file id="0" name="tile.png" width="8" height="8"/></folder>
      <entity id="0" name="rig">${times(shape.animations, animation).join('')}</entity></spriter_data>`,
  };
}

/** @type {Generator} */
function openbone(name, shape) {
  const { bones, keys } = shape;
  const tile = { type: 'region', image: 'tile', width: 8, height: 8 };
  const timeline = (/** @type {number} */ bone) => ({
    target: 'bone',
    id: `b${bone}`,
    property: 'rotation',
    keys: times(keys, (key) => ({ time: key / 30, value: angleAt(bone, key) })),
  });
  const document = {
    format: 'openbone',
    version: 1,
    name: 'rig',
    images: [{ id: 'tile', src: 'tile.png', width: 8, height: 8 }],
    skeleton: {
      bones: times(bones, (i) => ({ id: `b${i}`, parent: parentName(i, shape), x: shape.spacing })),
      slots: times(bones, (i) => ({ id: `s${i}`, bone: `b${i}`, attachment: 'tile' })),
      skins: [{ id: 'default', attachments: Object.fromEntries(times(bones, (i) => [`s${i}`, { tile }])) }],
    },
    animations: times(shape.animations, (i) => ({
      id: animationName(i),
      duration: keys / 30,
      timelines: times(bones, timeline),
    })),
  };
  return { [`${name}.obone`]: JSON.stringify(document) };
}

export const GENERATORS = { dragonbones, spriter, openbone };
