/** What the package throws. Its message names the file or the argument, and the cause. */
export class RigproofError extends Error {
  name = 'RigproofError';

  /**
   * @param {'bad_call' | 'bad_asset' | 'unsupported' | 'out_of_memory' | 'internal'} code
   * @param {string} message
   * @param {{cause?: unknown}} [options]
   */
  constructor(code, message, options) {
    super(message, options);
    /** `unsupported` means that the format has no such thing. After the last two, dispose of the instance. */
    this.code = code;
  }
}
