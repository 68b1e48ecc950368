// Draws batches with WebGL 2. It leaves out OpenBone's masks, text and dots, and takes rarer blend modes for `normal`.

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec4 place;
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 offset;
uniform mat3x2 camera;
uniform vec2 screen, uvScale;
out vec2 uv;
out vec4 times, plus;
void main() {
  gl_Position = vec4((camera * vec3(place.xy, 1) / screen - 0.5) * vec2(2, -2), 0, 1);
  uv = place.zw * uvScale;
  times = color;
  plus = offset;
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform sampler2D image;
in vec2 uv;
in vec4 times, plus;
out vec4 pixel;
void main() {
  vec4 texel = texture(image, uv);
  if (texel.a == 0.0) discard;
  vec4 straight = clamp(vec4(texel.rgb / texel.a, texel.a) * times + plus, 0.0, 1.0);
  pixel = vec4(straight.rgb * straight.a, straight.a);
}`;

const GL = WebGL2RenderingContext;
/** @type {Record<string, [number, number]>} */
const BLENDS = {
  normal: [GL.ONE, GL.ONE_MINUS_SRC_ALPHA],
  add: [GL.ONE, GL.ONE],
  multiply: [GL.DST_COLOR, GL.ONE_MINUS_SRC_ALPHA],
  screen: [GL.ONE, GL.ONE_MINUS_SRC_COLOR],
};

export class Painter {
  #gl;
  #uniforms;
  /** @type {{texture: WebGLTexture, width: number, height: number}[]} */
  #images = [];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext('webgl2', { alpha: false, antialias: false });
    if (!gl) throw new Error('This browser has no WebGL 2.');
    this.#gl = gl;
    const program = gl.createProgram();
    for (const [type, source] of /** @type {const} */ ([
      [gl.VERTEX_SHADER, VERTEX_SHADER],
      [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
    ])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(type));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    this.#uniforms = ['camera', 'screen', 'uvScale'].map((name) => gl.getUniformLocation(program, name));
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    for (const index of [0, 1, 2]) {
      gl.enableVertexAttribArray(index);
      gl.vertexAttribPointer(index, 4, gl.FLOAT, false, 48, 16 * index);
    }
    gl.enable(gl.BLEND);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  }

  /** @param {string[]} urls Of the instance's textures, in their order. */
  async load(urls) {
    const gl = this.#gl;
    const decoded = async (/** @type {string} */ src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode().catch(() => Promise.reject(new Error(`${src}: the image cannot be loaded`)));
      return image;
    };
    const images = await Promise.all(urls.map(decoded));
    for (const { texture } of this.#images) gl.deleteTexture(texture);
    this.#images = images.map((image) => {
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
      return { texture, width: image.width, height: image.height };
    });
  }

  /**
   * @param {import('../src/index.js').BatchList} list
   * @param {{width: number, height: number, matrix: number[], background: number[]}} view
   *   `matrix` maps the rig to pixels.
   */
  draw({ vertices, indices, batches }, { width, height, matrix, background: [r, g, b] }) {
    const gl = this.#gl;
    const [camera, screen, uvScale] = this.#uniforms;
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    gl.viewport(0, 0, width, height);
    gl.clearColor(r, g, b, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.uniformMatrix3x2fv(camera, false, matrix);
    gl.uniform2f(screen, width, height);
    gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STREAM_DRAW);
    for (const { textureIndex, blend, uInPixels, vInPixels, firstIndex, indexCount } of batches) {
      const image = this.#images[textureIndex];
      if (!image) continue;
      gl.bindTexture(gl.TEXTURE_2D, image.texture);
      gl.uniform2f(uvScale, uInPixels ? 1 / image.width : 1, vInPixels ? 1 / image.height : 1);
      gl.blendFunc(...(BLENDS[blend] ?? BLENDS.normal));
      gl.drawElements(gl.TRIANGLES, indexCount, gl.UNSIGNED_INT, 4 * firstIndex);
    }
  }
}
