/**
 * Replaces the lower triangle of a positive definite matrix, stored by rows, with its Cholesky
 * factor. The diagonal holds reciprocals, so that neither this nor `solve` divides in a loop.
 * Where the first `diagonalRows` rows are known to be zero off the diagonal, they cost nothing.
 */
export function factorise(matrix: Float64Array, size: number, diagonalRows = 0): void {
  for (let row = 0; row < diagonalRows; row++) {
    const scale = (matrix[row * size + row] = 1 / Math.sqrt(matrix[row * size + row]!));
    for (let below = diagonalRows; below < size; below++) matrix[below * size + row]! *= scale;
  }
  for (let column = diagonalRows; column < size; column++) {
    const j = column * size;
    // Four rows at a time share their reads of this one. At the end, the last row is repeated.
    for (let row = column; row < size; row += 4) {
      const a = row * size;
      const b = Math.min(row + 1, size - 1) * size;
      const c = Math.min(row + 2, size - 1) * size;
      const d = Math.min(row + 3, size - 1) * size;
      let first = matrix[a + column]!;
      let second = matrix[b + column]!;
      let third = matrix[c + column]!;
      let fourth = matrix[d + column]!;
      for (let k = 0; k < column; k++) {
        const value = matrix[(j + k) | 0]!;
        first -= value * matrix[(a + k) | 0]!;
        second -= value * matrix[(b + k) | 0]!;
        third -= value * matrix[(c + k) | 0]!;
        fourth -= value * matrix[(d + k) | 0]!;
      }
      const scale = row > column ? matrix[j + column]! : 1 / Math.sqrt(Math.max(first, 1e-12));
      matrix[d + column] = fourth * scale;
      matrix[c + column] = third * scale;
      matrix[b + column] = second * scale;
      matrix[a + column] = row > column ? first * scale : scale;
    }
  }
}

/** Replaces `vector` with the solution of matrix × solution = vector, given the matrix's factor. */
export function solve(
  factor: Float64Array,
  size: number,
  vector: Float64Array,
  diagonalRows = 0,
): void {
  for (let row = 0; row < size; row++) {
    const i = row * size;
    let sum = vector[row]!;
    if (row >= diagonalRows) for (let k = 0; k < row; k++) sum -= factor[i + k]! * vector[k]!;
    vector[row] = sum * factor[i + row]!;
  }
  for (let row = size - 1; row >= 0; row--) {
    const i = row * size;
    const value = (vector[row]! *= factor[i + row]!);
    if (row >= diagonalRows) for (let k = 0; k < row; k++) vector[k]! -= factor[i + k]! * value;
  }
}
