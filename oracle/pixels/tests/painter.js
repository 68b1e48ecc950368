// A renderer that shares nothing with ours: barycentric weights and floats, and a hook at each stage of a GPU.

const clamp = (value, high = 1) => Math.min(Math.max(value, 0), high);

/** Makes a blend of premultiplied sources from one of straight colours. */
const straight = (mix) => (source, alpha, target) =>
  target + (mix(alpha > 0 ? source / alpha : 0, target) - target) * alpha;
const hardLight = (top, base) => (top <= 0.5 ? 2 * top * base : 1 - 2 * (1 - top) * (1 - base));
const over = (source, alpha, target) => source + target * (1 - alpha);

const BLENDS = {
  normal: over,
  layer: over,
  add: (source, alpha, target) => source + target,
  subtract: (source, alpha, target) => target - source,
  multiply: straight((top, base) => top * base),
  screen: straight((top, base) => top + base - top * base),
  darken: straight(Math.min),
  lighten: straight(Math.max),
  difference: straight((top, base) => Math.abs(top - base)),
  hard_light: straight(hardLight),
  overlay: straight((top, base) => hardLight(base, top)),
  invert: straight((top, base) => 1 - base),
  erase: straight(() => 0),
  alpha: (source, alpha, target) => target * alpha,
};
const asStored = (texel) => texel;

/** The stages of a right renderer. */
const STAGES = {
  /** Where in a pixel its samples lie, and whether each reads the texture for itself. */
  samples: [[0.5, 0.5]],
  supersamples: false,
  nearest: false,
  vertex: (x, y) => [x, y],
  upload: ([r, g, b, a]) => [r * a, g * a, b * a, a],
  /** Changes the premultiplied fragment in place. */
  fragment() {},
  blend: (mode) => BLENDS[mode],
  culls: false,
};

const uploads = new Map();

function uploaded(image, upload) {
  if (!uploads.has(upload)) uploads.set(upload, new Map());
  const known = uploads.get(upload);
  if (!known.has(image)) {
    const texels = new Float32Array(image.data.length);
    for (let i = 0; i < texels.length; i += 4)
      texels.set(upload(Array.from(image.data.subarray(i, i + 4), (byte) => byte / 255)), i);
    known.set(image, { ...image, texels });
  }
  return known.get(image);
}

function read({ width, height, texels }, u, v, nearest, out) {
  const x = clamp(nearest ? Math.floor(u * width) : u * width - 0.5, width - 1);
  const y = clamp(nearest ? Math.floor(v * height) : v * height - 0.5, height - 1);
  const [across, down] = [x % 1, y % 1];
  const at = 4 * (Math.floor(y) * width + Math.floor(x));
  const right = across > 0 ? 4 : 0;
  const below = at + (down > 0 ? 4 * width : 0);
  for (let c = 0; c < 4; c++) {
    const upper = texels[at + c] * (1 - across) + texels[at + right + c] * across;
    const lower = texels[below + c] * (1 - across) + texels[below + right + c] * across;
    out[c] = upper * (1 - down) + lower * down;
  }
}

/** Calls `visit(pixel, weight of b, weight of c)` where the sample `at` is covered, with the weights at `reads`. */
function cover([[ax, ay], [bx, by], [cx, cy]], { width, height }, at, reads, visit) {
  const area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
  const weightB = (x, y) => ((x - ax) * (cy - ay) - (y - ay) * (cx - ax)) / area;
  const weightC = (x, y) => ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / area;
  // The nudge keeps samples off shared edges.
  const [dx, dy] = [at[0] + 1.3e-7, at[1] + 2.9e-7];
  const [left, right] = [Math.floor(clamp(Math.min(ax, bx, cx), width)), clamp(Math.max(ax, bx, cx), width)];
  const bottom = clamp(Math.max(ay, by, cy), height);
  for (let y = Math.floor(clamp(Math.min(ay, by, cy), height)); y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const b = weightB(x + dx, y + dy);
      const c = weightC(x + dx, y + dy);
      if (b >= 0 && c >= 0 && b + c <= 1)
        visit(y * width + x, weightB(x + reads[0], y + reads[1]), weightC(x + reads[0], y + reads[1]));
    }
  }
}

function paintSample(items, camera, stages, at) {
  const [a, b, c, d, tx, ty] = camera.matrix;
  const target = new Uint8ClampedArray(4 * camera.width * camera.height);
  const background = new Uint8ClampedArray([...camera.background, 1].map((level) => 255 * level));
  new Uint32Array(target.buffer).fill(new Uint32Array(background.buffer)[0]);
  const triangles = ({ vertices: v, indices }) =>
    Array.from({ length: indices.length / 3 }, (_, t) => indices.slice(3 * t, 3 * t + 3)).map((corners) => ({
      corners,
      points: corners.map((i) =>
        stages.vertex(a * v[2 * i] + c * v[2 * i + 1] + tx, b * v[2 * i] + d * v[2 * i + 1] + ty),
      ),
    }));
  const fragment = new Float64Array(4);
  for (const item of items) {
    const stencil = item.mask && new Uint8Array(camera.width * camera.height);
    for (const { points } of stencil ? triangles(item.mask) : [])
      cover(points, camera, at, at, (pixel) => (stencil[pixel] = 1));
    const texture = uploaded(item.image, item.premultiplied ? asStored : stages.upload);
    const blend = stages.blend(item.blend ?? 'normal');
    const { uvs, dark = [0, 0, 0], color_offset: offset = [0, 0, 0, 0] } = item;
    for (const { corners, points } of triangles(item)) {
      const [[px, py], [qx, qy], [rx, ry]] = points;
      if (stages.culls && (qx - px) * (ry - py) < (qy - py) * (rx - px)) continue;
      const [i, j, k] = corners.map((corner) => 2 * corner);
      const color = item.colors?.slice(2 * i, 2 * i + 4) ?? item.color;
      cover(points, camera, at, stages.supersamples ? at : [0.5, 0.5], (pixel, wb, wc) => {
        if (stencil && !stencil[pixel]) return;
        const u = uvs[i] * (1 - wb - wc) + uvs[j] * wb + uvs[k] * wc;
        const v = uvs[i + 1] * (1 - wb - wc) + uvs[j + 1] * wb + uvs[k + 1] * wc;
        read(texture, u, v, stages.nearest, fragment);
        const coverage = fragment[3] || 1e-9;
        const alpha = (fragment[3] = clamp(coverage * color[3] + offset[3]));
        for (let n = 0; n < 3; n++) {
          const texel = fragment[n] / coverage;
          const tinted = dark[n] + (color[n] - dark[n]) * texel;
          fragment[n] = (offset[n] === 0 ? tinted : clamp(tinted + offset[n])) * alpha;
        }
        stages.fragment(fragment);
        for (let n = 0; n < 3; n++)
          target[4 * pixel + n] = 255 * blend(fragment[n], fragment[3], target[4 * pixel + n] / 255);
      });
    }
  }
  return target;
}

/** Items are a trace's slots, each with its `image` and maybe its `mask`. */
export function paint(items, camera, changes = {}) {
  const stages = { ...STAGES, ...changes };
  const [data, ...more] = stages.samples.map((at) => paintSample(items, camera, stages, at));
  for (let i = 0; more.length > 0 && i < data.length; i++) {
    let sum = data[i];
    for (const other of more) sum += other[i];
    data[i] = sum / stages.samples.length;
  }
  return { width: camera.width, height: camera.height, data };
}
