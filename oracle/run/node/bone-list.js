/** The bones of a frame. It stands for an object of matrices, and is far quicker to build than one. */
export class BoneList {
  /**
   * @param {string[]} names No two are the same.
   * @param {number[]} matrices Six numbers for each name.
   */
  constructor(names, matrices) {
    this.names = names;
    this.matrices = matrices;
  }

  /** @param {BoneList | Map<string, ArrayLike<number>> | Record<string, ArrayLike<number>>} group */
  static from(group) {
    if (group instanceof BoneList) return group;
    const list = new BoneList([], []);
    for (const [name, matrix] of group instanceof Map ? group : Object.entries(group)) {
      if (matrix.length !== 6) throw new Error(`the bone "${name}" has ${matrix.length} numbers, not 6`);
      list.names.push(name);
      for (let i = 0; i < 6; i++) list.matrices.push(matrix[i]);
    }
    return list;
  }

  /** @returns {[string, number[]][]} */
  entries() {
    return this.names.map((name, i) => [name, this.matrices.slice(6 * i, 6 * i + 6)]);
  }
}
