// A square card with a colour in each quarter, packed as a texture packer would and wrapped in each format.
import { join } from 'node:path';
import { scratch, write } from '../../../oracle/cli/tests/harness.js';
import { bitmap } from './pictures.js';

/** Top left, top right, bottom left, bottom right. */
export const QUARTERS = [
  [200, 0, 0],
  [0, 200, 0],
  [0, 0, 200],
  [200, 200, 200],
];
const PAGE = { width: 64, height: 48 };
/** The card in its page, and in the untrimmed image of 40 by 30. */
const [X, Y, SIDE, LEFT, TOP] = [24, 8, 20, 12, 2];

/** Packers turn an image clockwise, which takes its top left corner to the top right. */
function page(rotated) {
  return bitmap(PAGE.width, PAGE.height, (x, y) => {
    const [across, down] = [(x - X) / SIDE, (y - Y) / SIDE];
    if (across < 0 || across >= 1 || down < 0 || down >= 1) return [0, 0, 0];
    const [right, low] = rotated ? [down >= 0.5, across < 0.5] : [across >= 0.5, down >= 0.5];
    return QUARTERS[2 * low + right];
  });
}

function folderWithPage(rotated) {
  const folder = scratch();
  write(join(folder, 'page.bmp'), page(rotated));
  return folder;
}

const TRIANGLES = [0, 1, 2, 0, 2, 3];

export function dragonbones({ rotated = false, mesh = false, sized = true, slot = {} }) {
  const folder = folderWithPage(rotated);
  const trim = mesh ? {} : { frameX: -LEFT, frameY: -TOP, frameWidth: 40, frameHeight: 30 };
  const SubTexture = [{ name: 'card', x: X, y: Y, width: SIDE, height: SIDE, rotated, ...trim }];
  write(join(folder, 'card_tex.json'), {
    name: 'card',
    imagePath: 'page.bmp',
    ...(sized && PAGE),
    SubTexture,
  });
  const shape = {
    type: 'mesh',
    vertices: [0, 0, 9, 0, 9, 9, 0, 9],
    uvs: [0, 0, 1, 0, 1, 1, 0, 1],
    triangles: TRIANGLES,
  };
  const armature = {
    name: 'card',
    bone: [{ name: 'root' }],
    slot: [{ name: 'card', parent: 'root', ...slot }],
    skin: [{ slot: [{ name: 'card', display: [{ name: 'card', ...(mesh && shape) }] }] }],
  };
  return write(join(folder, 'card_ske.json'), { name: 'card', version: '5.5', armature: [armature] });
}

export function spriter({ rotated = false }) {
  const folder = folderWithPage(rotated);
  const card = {
    frame: { x: X, y: Y, w: SIDE, h: SIDE },
    rotated,
    trimmed: true,
    sourceSize: { w: 40, h: 30 },
    spriteSourceSize: { x: LEFT, y: TOP, w: SIDE, h: SIDE },
  };
  const meta = { image: 'page.bmp', size: { w: PAGE.width, h: PAGE.height } };
  write(join(folder, 'sheet.json'), { frames: { 'card.png': card }, meta });
  return write(
    join(folder, 'card.scml'),
    `<spriter_data><atlas><i name="sheet.json"/></atlas>
      <folder id="0" atlas="0"><file id="0" name="card.png" width="40" height="30" pivot_x="0" pivot_y="1"/></folder>
      <entity id="0" name="card"><animation id="0" name="still" length="100">
        <mainline><key id="0"><object_ref id="0" timeline="0" key="0" z_index="0"/></key></mainline>
        <timeline id="0" name="card"><key id="0"><object folder="0" file="0"/></key></timeline>
      </animation></entity></spriter_data>`,
  );
}

/** The page is embedded. `mask` is a polygon around the card, which spans 0 to 9 with y up if it is a mesh. */
export function openbone({ rotated = false, mesh = false, slot = {}, mask }) {
  const [u0, u1, v0, v1] = [LEFT / 40, (LEFT + SIDE) / 40, TOP / 30, (TOP + SIDE) / 30];
  const shape = mesh
    ? {
        type: 'mesh',
        vertices: [0, 9, 9, 9, 9, 0, 0, 0],
        uvs: [u0, v0, u1, v0, u1, v1, u0, v1],
        triangles: TRIANGLES,
      }
    : { type: 'region', width: 40, height: 30 };
  const attachments = { card: { a: { name: 'a', image: 'card', ...shape } } };
  const slots = [{ id: 'card', name: 'card', bone: 'root', attachment: 'a', ...slot }];
  if (mask) {
    attachments.mask = { a: { name: 'a', type: 'clipping', vertices: mask, end: null } };
    slots.unshift({ id: 'mask', name: 'mask', bone: 'root', attachment: 'a' });
  }
  const src = `data:image/bmp;base64,${page(rotated).toString('base64')}`;
  const packed = { x: X, y: Y, width: SIDE, height: SIDE, offsetX: LEFT, offsetY: TOP, rotated };
  return write(join(scratch(), 'card.obone'), {
    format: 'openbone',
    version: 1,
    images: [{ id: 'card', name: 'card', src: '', width: 40, height: 30 }],
    atlas: {
      pages: [{ id: 'page', name: 'page', src, ...PAGE }],
      regions: [{ image: 'card', page: 'page', ...packed, originalWidth: 40, originalHeight: 30 }],
    },
    skeleton: {
      bones: [{ id: 'root', name: 'root' }],
      slots,
      skins: [{ id: 'default', name: 'default', attachments }],
    },
  });
}
