// What the package takes and gives. Times are in seconds, colours are r, g, b, a, and text is "" where there is none.
// D, S and O mark what only DragonBones, Spriter or OpenBone has.

/**
 * @typedef {'dragonbones' | 'spriter' | 'openbone'} Format
 * @typedef {string | URL} Location A URL, or under Node also a path.
 * @typedef {Uint8Array | ArrayBuffer | {name?: string, bytes: Uint8Array | ArrayBuffer}} Source
 *   A file in memory. Its name is for messages.
 * @typedef {[a: number, b: number, c: number, d: number, x: number, y: number]} Matrix
 *   (u, v) maps to (a·u + c·v + x, b·u + d·v + y).
 * @typedef {[fromX: number, fromY: number, toX: number, toY: number]} Segment
 * @typedef {boolean | number | string | null} Value
 * @typedef {{owner: string, name: string, value: Value}} NamedValue In S the owner is an object, or "" for the entity.
 * @typedef {'normal' | 'add' | 'alpha' | 'darken' | 'difference' | 'erase' | 'hard_light' | 'invert' | 'layer' |
 *   'lighten' | 'multiply' | 'overlay' | 'screen' | 'subtract'} Blend
 */

/**
 * @typedef {object} LoadOptions
 * @property {Format} [format] By default the content tells, which takes a second parse.
 * @property {boolean} [commonConventions] If false, each format plays as its own player does.
 * @property {boolean} [referenceDefects] Reproduces the known faults of that player.
 * @property {number} [scale] D: multiplies every length.
 * @property {number} [atlasScale] D: 2 for atlases of half the size.
 * @property {number} [scriptCallSeconds] O: what each script may use.
 * @property {number} [scriptLoadSeconds]
 * @property {number} [scriptMemoryBytes]
 */

/**
 * @typedef {object} FadeOptions
 * @property {number} [duration] Of the fade. By default the asset's in D, and 0 in S and O.
 * @property {number} [times] Passes; 0 loops for ever.
 * @property {number} [layer] D, and O's track.
 * @property {number} [speed] D, O.
 * @property {number} [weight] D, O.
 * @property {number} [start] D, as is the rest.
 * @property {number} [length] A pass is only this long, from `start`.
 * @property {number} [autoFadeOut] Fades out over this long once it completes.
 * @property {'same_layer_and_group' | 'same_layer' | 'same_group' | 'all' | 'single'} [others] Which runs make way.
 * @property {string} [group]
 * @property {string[]} [mask] The bones that it moves.
 * @property {boolean} [additive]
 * @property {boolean} [displayControl] If false, it sets no displays or colours.
 * @property {boolean} [resetToPose] If false, what it does not animate stays as it is.
 */

/**
 * @typedef {object} Offset
 * @property {number} x
 * @property {number} y
 * @property {number} rotation Radians from the x axis towards the y axis.
 * @property {number} skew D, O.
 * @property {number} scaleX
 * @property {number} scaleY
 * @property {'additive' | 'override' | 'none'} mode On top of the animated pose, in its place, or ignored.
 */

/**
 * @typedef {object} Contents
 * @property {Format} format
 * @property {boolean} yUp Otherwise y points down.
 * @property {Rig[]} rigs
 * @property {Texture[]} textures
 * @property {string[]} warnings What was wrong in the files, such as regions that no atlas has.
 * @property {{family: string, source: string, weight: number, italic: boolean}[]} fonts O, as is the rest.
 * @property {{name: string, source: string}[]} audioFiles
 * @property {{name: string, volume: number, muted: boolean}[]} buses
 */

/**
 * @typedef {object} Rig
 * @property {string} name
 * @property {{name: string, duration: number}[]} animations
 * @property {string[]} skins
 * @property {string[]} characterMaps
 * @property {string[]} machines
 * @property {Armature | null} armature D.
 */

/**
 * @typedef {object} Armature
 * @property {{name: string, parent: number, length: number}[]} bones `parent` is an index, or -1.
 * @property {{name: string, bone: string, displays: string[]}[]} slots
 * @property {number[]} bounds x, y, width and height of the setup pose, as the editor measured it.
 * @property {number[] | null} canvas
 * @property {number} background 0xRRGGBB, or -1.
 * @property {string} userData As JSON.
 * @property {string} defaultAnimation
 * @property {number} frameRate
 */

/**
 * @typedef {object} Texture
 * @property {string} name
 * @property {string} source A path from the atlas or the asset, a `data:` URL, or "" if there is no file.
 * @property {boolean} premultiplied
 * @property {string} minFilter O, as is the rest.
 * @property {string} magFilter
 * @property {string} wrapX
 * @property {string} wrapY
 */

/**
 * Its typed arrays are views of the module's memory. They hold this frame until the instance next changes.
 * @typedef {object} BatchList
 * @property {Float32Array} vertices Twelve floats each: x, y, u, v, colour, offset. A pixel is texel · colour + offset.
 * @property {number} vertexCount
 * @property {Uint32Array} indices
 * @property {number} indexCount
 * @property {Batch[]} batches The draw calls, back to front.
 * @property {number[] | null} bounds The least x and y that are drawn, then the greatest.
 */

/**
 * @typedef {object} Batch
 * @property {number} firstIndex
 * @property {number} indexCount 0 for O's text, which you draw from the item `firstItem` of the draw list.
 * @property {number} textureIndex Into `textures()`. -1 is all white, and -2 O's soft white dot, which you supply.
 * @property {Blend} blend
 * @property {boolean} uInPixels Otherwise it runs from 0 to 1.
 * @property {boolean} vInPixels
 * @property {number} firstMaskIndex O: unless the count is 0, draw only where these triangles are.
 * @property {number} maskIndexCount
 * @property {number} firstItem
 */

/**
 * Textured triangles. Its typed arrays are views, as those of a BatchList are.
 * @typedef {object} DrawItem
 * @property {string} name The slot, or "slot/child" inside a nested rig.
 * @property {string} texture
 * @property {number} textureIndex Into `textures()`, or -1.
 * @property {Blend} blend
 * @property {Float64Array} vertices x, y pairs.
 * @property {Float64Array | null} uvs
 * @property {number} vertexCount
 * @property {Uint32Array} indices
 * @property {number} indexCount
 * @property {number[]} color
 * @property {number[]} colorOffset
 * @property {boolean} uInPixels
 * @property {boolean} vInPixels
 * @property {string} attachment S: the image. O: the attachment.
 * @property {number[] | null} corners S: of the image before an atlas trimmed it.
 * @property {string} kind O, as is the rest: such as "region", "text" or "particles".
 * @property {number[] | null} dark
 * @property {Float64Array | null} vertexColors In place of `color`.
 * @property {{slot: string, vertices: Float64Array, indices: Uint32Array} | null} mask
 * @property {Stroke | null} stroke
 * @property {Text | null} text
 */

/**
 * @typedef {{color: number[], width: number}} Stroke
 * @typedef {{content: string, font: string, align: string, size: number, weight: number, width: number,
 *   height: number, color: number[], matrix: Matrix, outline: Stroke | null}} Text
 *   What to write in a box that is centred on the origin of `matrix`.
 * @typedef {{name: string, matrix: Matrix, nested: boolean}} Bone
 * @typedef {{index: number, display: string, matrix: Matrix, visible: boolean}} Slot
 * @typedef {{name: string, attachment: string, vertices: Float64Array, shape: 'rectangle' | 'ellipse' | 'polygon'}} Box
 * @typedef {{name: string, crossings: number[] | null, normals: number[] | null}} Hit
 *   For a segment, D gives x, y where it first crosses an outline and where it last does.
 */

/**
 * @typedef {object} Playback
 * @property {string} animation
 * @property {number} time Into the current pass.
 * @property {boolean} finished
 * @property {boolean} playing D, as is the rest.
 * @property {number} fading 1 as it fades in, -1 as it fades out, else 0.
 * @property {number} layer
 * @property {number} passesDone
 * @property {number} totalTime
 */

/**
 * A copy, which you may keep. rigproof_types.h says which members each type fills in.
 * @typedef {object} RigEvent
 * @property {'custom' | 'start' | 'loop' | 'complete' | 'fade_in' | 'fade_in_complete' | 'fade_out' |
 *   'fade_out_complete' | 'sound' | 'stop_sound' | 'fade_sound' | 'mute' | 'variable' | 'tag' | 'input' | 'state' |
 *   'script_log' | 'script_error'} type `custom` is the animator's own.
 * @property {string} name
 * @property {string} animation
 * @property {number} time Of the key.
 * @property {number} track O.
 * @property {number} source D: the `id()` of the rig, which may be a nested one.
 * @property {string} rig D, as are the next two.
 * @property {string} bone
 * @property {string} slot
 * @property {number[]} ints
 * @property {number[]} floats
 * @property {string[]} strings
 * @property {Value} value
 * @property {{file: string, bus: string, cause: string, voice: number, volume: number, panning: number,
 *   rate: number, seconds: number, loop: boolean} | null} sound
 */

/** @typedef {(event: RigEvent) => void} Listener */

export {};
