// The data that the page embeds. Only the type checker reads this file.

/**
 * A bone is ['b', name index, a, b, x, y]; a slot is ['s', shape index, alpha, ...vertices]. Rounded for drawing.
 * @typedef {[string, ...number[]]} Thing
 *
 * @typedef {object} ReplayFrame
 * @property {number} frame
 * @property {Thing[]} expected
 * @property {(Thing | number)[]} actual A number stands for that entry of `expected`.
 * @property {[kind: string, name: string, error: number | string][]} wrong The first few wrong things.
 * @property {number} wrong_count
 *
 * @typedef {{name: string, texture: string, uvs: number[], indices: number[]}} Shape
 * @typedef {[frame: number, label: string] | null} EventCell
 *
 * @typedef {object} Replay
 * @property {string[]} names Of bones.
 * @property {[child: number, parent: number][]} parents
 * @property {Shape[]} shapes
 * @property {ReplayFrame[]} frames Those around each first divergence.
 * @property {number} last_frame
 * @property {number} frames_per_bucket How many frames each entry of `errors` and `wrong` covers.
 * @property {(number | string)[]} errors
 * @property {number[]} wrong
 * @property {[EventCell, EventCell, fault: string][]} events
 * @property {boolean} events_partial
 *
 * @typedef {object} Finding
 * @property {{frame: number, kind: string, name: string}} origin
 * @property {string} class
 * @property {string} note
 * @property {{feature: string, detail: string}[]} suspects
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
 *
 * @typedef {[index: number, name: string, status: string, frames: number, values: number, events: number,
 *   error: number | string, usage: number | string, causes: number[]]} ScenarioRow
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
 * @property {ScenarioRow[]} rows
 *
 * @typedef {object} Cause
 * @property {string} title
 * @property {string} class
 * @property {string} hint
 * @property {string} reach
 * @property {string} gist
 * @property {number} failures
 * @property {{asset: string, scenario: string}} example
 * @property {[asset: number, scenario: number]} place
 *
 * @typedef {{format: string, feature: string, status: string, passed: number, failed: number,
 *   inconclusive: number}} Feature
 *
 * @typedef {object} Run
 * @property {string} headline
 * @property {string} totals
 * @property {string} subject
 * @property {{exit_status: number}} summary
 * @property {string[]} caveats
 * @property {string[]} left_out
 * @property {Cause[]} causes
 * @property {Asset[]} assets
 * @property {Feature[]} features
 */
export {};
