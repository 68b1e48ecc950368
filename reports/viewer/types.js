// The data that the page embeds. Only the type checker reads this file.

/**
 * @typedef {'expected' | 'actual'} Side
 *
 * @typedef {object} Thing A bone or a slot in one frame, rounded for drawing.
 * @property {string} name
 * @property {'same' | 'wrong' | 'unseen'} agreement `unseen` if it was not compared.
 * @property {number[][]} points A bone's position, or a slot's vertices.
 * @property {number} [angle] A bone's.
 * @property {number} [alpha] A slot's.
 * @property {Shape} [shape] A slot's.
 *
 * @typedef {object} Frame
 * @property {number} frame
 * @property {Thing[]} expected
 * @property {Thing[]} actual
 * @property {[thing: string, error: number | string][]} wrong The first few.
 * @property {number} wrongCount
 *
 * @typedef {object} PlainFrame As the first release stored it. A bone is ['b', name index, a, b, x, y], and a slot
 *   ['s', shape index, alpha, ...vertices].
 * @property {number} frame
 * @property {[string, ...number[]][]} expected
 * @property {([string, ...number[]] | number)[]} actual A number stands for that entry of `expected`.
 * @property {[kind: string, name: string, error: number | string][]} wrong
 * @property {number} wrong_count
 *
 * @typedef {{name: string, texture: string, uvs: number[], indices: number[]}} Shape
 * @typedef {[frame: number, label: string] | null} EventCell
 *
 * @typedef {object} StoredReplay
 * @property {string[]} names Of bones, and of wrong things.
 * @property {[child: number, parent: number][]} parents
 * @property {Shape[]} shapes
 * @property {number[][] | PlainFrame[]} frames Those around each first divergence: its number, how many things are
 *   wrong, and a name index and an error for the first few.
 * @property {string} [poses] Two packed rows for each frame: the reference's, and what the other side adds to that.
 *   A bone is [2 * name index, agreement, 3, angle, x, y], and a slot [2 * shape index + 1, agreement, count,
 *   alpha, ...vertices]. Without it, the frames are plain.
 * @property {number} last_frame
 * @property {number} frames_per_bucket How many frames each entry of `errors` and `wrong` covers.
 * @property {(number | string)[]} errors
 * @property {number[]} wrong
 * @property {[EventCell, EventCell, fault: string][]} events
 * @property {boolean} events_partial
 *
 * @typedef {{frame: number, expected: string, actual: string, difference: string}} Picture PNGs in base64.
 * @typedef {{frame: number, kind: string, name: string}} Origin
 *
 * @typedef {object} Finding
 * @property {Origin} origin
 * @property {string} class
 * @property {string} note
 * @property {{feature: string, detail: string, experiment?: string}[]} suspects
 * @property {{label: string, value: string}[]} facts
 * @property {number | null} cause
 *
 * @typedef {object} Detail A scenario of report.json, with sentences for its origins.
 * @property {string} name
 * @property {string} status
 * @property {string} gist
 * @property {string[]} origins
 * @property {string} reference
 * @property {string[]} compared
 * @property {string[]} not_compared
 * @property {string} reproduce
 * @property {Finding[]} [findings]
 * @property {string} [message]
 * @property {string} [stderr]
 * @property {string} [reason]
 * @property {string[]} [worse_than_listed]
 * @property {string[]} [defects]
 * @property {string} [change]
 *
 * @typedef {[index: number, name: string, status: string, frames: number, values: number, events: number,
 *   error: number | string, usage: number | string, causes: number[], reference: number, tags: string[]]} StoredRow
 *
 * @typedef {object} Asset
 * @property {number} index
 * @property {string} asset
 * @property {string} format
 * @property {string} status
 * @property {number} scenario_count
 * @property {number} failed_count
 * @property {number} values
 * @property {number} events
 * @property {number} max_error
 * @property {number} tolerance_used
 * @property {boolean} [y_up]
 * @property {string} [message]
 * @property {string[]} remarks
 * @property {Record<string, string | null> | null} textures From a texture's name to the id of its block.
 * @property {StoredRow[]} rows
 *
 * @typedef {object} Cause
 * @property {string} id
 * @property {string} group
 * @property {string} precedence Which cause to fix first, if any.
 * @property {string} title
 * @property {string} class
 * @property {string} hint
 * @property {string} reach
 * @property {number} failures
 * @property {{asset: string, scenario: string}} example
 *
 * @typedef {{format: string, feature: string, status: string, passed: number, failed: number,
 *   inconclusive: number, refused?: number}} Feature
 * @typedef {{format: string, name: string, independent: boolean, scenarios: number, compared: number}} Reference
 *
 * @typedef {object} Run
 * @property {string} headline
 * @property {string} totals
 * @property {string} subject
 * @property {string} [name]
 * @property {{exit_status: number, changes?: Record<string, number>}} summary
 * @property {string[]} not_compared Those of the caveats that say so.
 * @property {Reference[]} references
 * @property {string[]} caveats
 * @property {string[]} left_out
 * @property {Cause[]} causes
 * @property {Asset[]} assets
 * @property {Feature[]} features
 */
export {};
