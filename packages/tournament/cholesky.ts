/** Solves linear equations whose matrix is symmetric and positive definite, by writing it as L × Lᵀ with L triangular. */
export class Cholesky {
  readonly #lower: Float64Array[] = [];

  constructor(matrix: readonly (readonly number[])[]) {
    for (const [row, values] of matrix.entries()) {
      const line = (this.#lower[row] = new Float64Array(row + 1));
      for (let column = 0; column <= row; column++) {
        const above = this.#lower[column];
        let rest = values[column];
        for (let index = 0; index < column; index++) rest -= line[index] * above[index];
        line[column] = column === row ? Math.sqrt(rest) : rest / above[column];
      }
    }
  }

  /** The vector that the matrix turns into `target`. */
  solve(target: readonly number[]): number[] {
    const lower = this.#lower;
    const answer = [...target];
    for (let row = 0; row < lower.length; row++) {
      for (let column = 0; column < row; column++) answer[row] -= lower[row][column] * answer[column];
      answer[row] /= lower[row][row];
    }
    for (let row = lower.length - 1; row >= 0; row--) {
      answer[row] /= lower[row][row];
      for (let column = 0; column < row; column++) answer[column] -= lower[row][column] * answer[row];
    }
    return answer;
  }
}
